"""What else a page shows: bars, headings, buttons, timers and lists of questions. None of it is the puzzle."""

from random import Random
from string import ascii_lowercase

from autorel_lab.drawing.marks import Mark, drawn, points_of
from autorel_lab.drawing.svg import text
from autorel_lab.sheets.blocks import card
from autorel_lab.sheets.style import Card, Style
from autorel_observer.shapes import SHAPES

PHRASES = ("Which figure completes the pattern?", "Question 7 of 24", "What comes next?", "LEVEL 12", "12:45", "Q3.",
           "Choose the missing piece", "Exercise 4", "Time left 08:31", "?", "CAN YOU SOLVE IT?")  # fmt: skip
BUTTONS = ("Next", "Back", "Submit", "Hint", "Skip", "50:50", "Check", "?")
ACCENTS = ("#2d6cdf", "#23395b", "#d33a35", "#1d8a5a", "#6a4fd0", "#f0a020", "#444444", "#d8dce2")


def furniture(rng: Random, style: Style, start: complex, end: complex, page: complex) -> str:
    """Fills the page around the rectangle from `start` to `end`, which it leaves free."""
    accent, svg = rng.choice(ACCENTS), ""
    if rng.random() < 0.25 and min(start.real, start.imag) > 0.25:
        panel = Card("rounded", style.background[0], rng.choice([None, accent, style.print_colour]), shadow=True)
        svg += card(panel, (start + end) / 2, end - start + 0.4 + 0.4j)
    for top, bottom in ((0, start.imag - 0.1), (end.imag + 0.1, page.imag)):
        while (height := min(rng.uniform(0.25, 0.85), bottom - top)) > 0.2:
            svg += band(rng, style, accent, complex(page.real / 2, top + height / 2), complex(page.real, height))
            top += height
    for left, right in ((0, start.real - 0.2), (end.real + 0.2, page.real)):
        if right - left > 0.8 and rng.random() < 0.7:
            svg += _sidebar(rng, style, accent, complex(left + 0.1, start.imag), right - left - 0.2)
    if rng.random() < 0.08:
        for _ in range(6):
            svg += text(_words(rng, 1), complex(rng.random() * page.real, rng.random() * page.imag), 0.4, "#80808030")
    return svg


def band(rng: Random, style: Style, accent: str, centre: complex, size: complex) -> str:
    """One strip across the page."""
    height, left = size.imag, centre - size.real * rng.uniform(0.3, 0.46)
    words, colour = rng.choice([*PHRASES, _words(rng, 3), _words(rng, 8)]), style.print_colour
    count = rng.randint(2, 6)
    spread = [centre + size.real * 0.9 * ((k + 0.5) / count - 0.5) for k in range(count)]
    match rng.randrange(10):
        case 0:
            return card(Card(fill=accent, line=None), centre, size) + text(words, left, height / 2.5, "white", "start")
        case 1 | 2:
            anchor = rng.choice(["start", "middle"])
            return text(words, left if anchor == "start" else centre, min(0.35, height / 2), colour, anchor)
        case 3:
            look = Card(rng.choice(["rounded", "round"]), *rng.choice([(accent, None), (None, colour)]))
            shape, ink = (
                complex(min(height * 2.4, 0.8 * size.real / count), 0.7 * height),
                "white" if look.fill else colour,
            )
            chosen = rng.sample(spread, rng.randint(1, min(count, 3)))
            return "".join(card(look, at, shape) + text(rng.choice(BUTTONS), at, height / 3.5, ink) for at in chosen)
        case 4:
            bar = complex(0.85 * size.real, 0.06)
            track = card(Card("round", "#88888855", None), centre, bar)
            return track + card(Card("round", accent, None), centre - bar.real / 4, bar - bar.real / 2)
        case 5:
            pitch = min(height * 0.8, 0.4)
            look, dots = Card(rng.choice(["box", "round"]), rng.choice([None, accent]), colour), rng.randint(3, 12)
            places = [left + pitch * k for k in range(dots)]
            numbers = "".join(text(str(k), at, pitch / 2.5, colour) for k, at in enumerate(places, 1))
            return "".join(card(look, at, pitch * (0.8 + 0.8j)) for at in places) + numbers * rng.randint(0, 1)
        case 7:
            ring = Card("round", rng.choice([None, accent]), rng.choice([colour, accent]), rng.uniform(0.01, 0.05))
            dials = (
                card(ring, at, height * (0.8 + 0.8j)) + text("24", at, height / 3, colour) for at in (centre, *spread)
            )
            return "".join(dial for dial in dials if rng.random() < 0.5)
        case 6:
            icons = (Mark(points_of(SHAPES[rng.choice(list(SHAPES))]), colour=accent, fill="solid") for _ in spread)
            return "".join(drawn([icon], style.pen, at, 0.1) for icon, at in zip(icons, spread, strict=True))
    return ""


def _sidebar(rng: Random, style: Style, accent: str, corner: complex, width: float) -> str:
    if rng.random() < 0.5:
        lines = range(rng.randint(2, 10))
        return "".join(
            text(_words(rng, 9)[: int(width * 13)], corner + 0.25j * k, 0.13, style.print_colour, "start")
            for k in lines
        )
    cols, look = min(int(width / 0.35), 5), Card("rounded", rng.choice([None, accent]), style.print_colour, 0.006)
    places = [corner + 0.35 * complex(k % cols + 0.5, k // cols + 0.5) for k in range(rng.randint(8, 30))]
    return "".join(
        card(look, at, 0.3 + 0.3j) + text(str(k), at, 0.12, style.print_colour) for k, at in enumerate(places, 1)
    )


def _words(rng: Random, count: int) -> str:
    return " ".join("".join(rng.choices(ascii_lowercase, k=rng.randint(2, 8))) for _ in range(count)).capitalize()
