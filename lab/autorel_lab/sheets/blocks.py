"""Draws the matrix, or the options, with their cards and labels. A cell is 1 high."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_lowercase, ascii_uppercase
from textwrap import wrap
from typing import NamedTuple

from autorel_lab.drawing.marks import Drawing, drawn
from autorel_lab.drawing.svg import element, text
from autorel_lab.sheets.sheet import Item, Slot, Surround
from autorel_lab.sheets.style import Block, Card, Labels, Style

RUNS = {"1": [str(number) for number in range(1, 27)], "A": list(ascii_uppercase), "a": list(ascii_lowercase)}
LETTERS_A_LINE = 9
"""Of an option that is words."""
BOARD_MARGIN = 0.1 + 0.1j
LINK_ROOM = 0.35


class Laid(NamedTuple):
    """A block whose top left corner is at 0."""

    svg: str
    size: complex
    slots: list[Slot]


def card(look: Card | None, centre: complex, size: complex) -> str:
    if look is None:
        return ""
    shadow = element("path", d=_outline(look, centre + 0.01 + 0.025j, size), fill="#00000030") * look.shadow
    dashes = f"{4 * look.width:.3f} {3 * look.width:.3f}" if look.dashed else None
    paint = {"fill": look.fill or "none", "stroke": look.line, "stroke_width": look.width, "stroke_dasharray": dashes}
    return shadow + element("path", "", d=_outline(look, centre, size), **paint)


def matrix_block(item: Item, style: Style) -> Laid:
    if item.surround:
        return _pattern(item.surround, style)
    look, cols = style.matrix, 4 if style.one_line else item.cols
    slots = _slots(len(item.cells), cols, look, LINK_ROOM * (style.link not in ("", "::")))
    if style.one_line and style.link in ("", "::"):  # the pairs stand apart
        slots[2:] = [slot.moved(offset=LINK_ROOM) for slot in slots[2:]]
    blank = item.cells.index(None)
    shown = slots[:-1] if style.blank == "absent" else slots
    parts = [
        _blank(slot, style) if cell is None else _cell(cell, slot, look, style)
        for cell, slot in zip(item.cells, shown, strict=False)
    ]
    for index in range(1, len(shown)):
        if index % cols and style.link and (style.link != "::" or index == 2):
            link = "::" if style.one_line and index == 2 else style.link
            parts.append(_link(link, (slots[index - 1].centre + slots[index].centre) / 2, style.print_colour))
    slots[blank] = slots[blank]._replace(framed=bool(style.blank_card or look.card))
    laid = _boarded("".join(parts), shown, cols, look, style)
    return laid._replace(slots=[slot.moved(offset=laid.slots[0].centre - slots[0].centre) for slot in slots])


def option_block(item: Item, style: Style) -> Laid:
    look, cols = style.options, min(style.option_cols, len(item.options))
    slots = _slots(len(item.options), cols, look)
    if style.centred and (short := len(slots) % cols):
        shift = (slots[cols - 1].centre - slots[short - 1].centre) / 2
        slots[-short:] = [slot.moved(offset=shift) for slot in slots[-short:]]
    parts = [
        _cell(option, slot, look, style, clipped=bool(item.surround))
        for option, slot in zip(item.options, slots, strict=True)
    ]
    return _boarded("".join(parts), slots, cols, look, style)


def _slots(count: int, cols: int, look: Block, wider: float = 0) -> list[Slot]:
    size = complex(look.aspect, 1)
    slots = [Slot(0, size, look.card is not None or look.ruled)] * count
    pitch = size + look.gap * (1 + 1j) + wider + look.spread
    if labels := look.labels:
        order = sorted(range(count), key=lambda k: k % cols if labels.run_down else k)
        names = RUNS.get(labels.first.strip("()."), [None] * count)
        centre, extent = _label_place(labels, size)
        slots = [
            slots[0]._replace(label=names[order.index(k)], label_centre=centre, label_size=extent) for k in range(count)
        ]
        pitch += {"left": extent.real + labels.distance, "above": (extent.imag + labels.distance + 0.03) * 1j}.get(
            labels.at.replace("below", "above"), 0
        )
    return [slot.moved(offset=complex(k % cols * pitch.real, k // cols * pitch.imag)) for k, slot in enumerate(slots)]


def _label_place(labels: Labels, cell: complex) -> tuple[complex, complex]:
    """A label's centre, from its cell's, and its size."""
    width = 1.6 if labels.badge else 0.3 + 0.5 * len(labels.first)
    size = labels.size * complex(width * bool(labels.first) + 1.2 * labels.radio, 1.6 if labels.badge else 1)
    outside, inside = (cell + size) / 2 + labels.distance * (1 + 1j), (cell - size) / 2 - 0.035 - 0.035j
    places = {"above": -1j * outside.imag, "below": 1j * outside.imag, "left": -outside.real, "corner": -inside}
    return (places | {"inside left": -inside.real, "inside below": 1j * inside.imag})[labels.at], size


def _label(slot: Slot, labels: Labels, style: Style) -> str:
    size, colour, svg = labels.size, style.print_colour, ""
    if labels.radio:
        button = slot.label_centre - slot.label_size.real / 2 + 0.55 * size
        svg = card(Card("round", line=colour, width=0.008), button, size * (0.9 + 0.9j))
    if slot.label:
        centre = slot.label_centre + 0.6 * size * labels.radio
        svg += card(labels.badge, centre, size * (1.55 + 1.55j))
        colour = style.background[0] if labels.badge and labels.badge.fill else colour
        svg += text(labels.first.replace(labels.first.strip("()."), slot.label), centre, size, colour)
    return svg


def _cell(content: Drawing | str, slot: Slot, look: Block, style: Style, clipped: bool = False) -> str:
    if isinstance(content, str):
        lines = wrap(content, LETTERS_A_LINE)
        rows = (slot.centre + 0.18j * (k - (len(lines) - 1) / 2) for k in range(len(lines)))
        inner = "".join(text(line, at, 0.145, style.pen.ink) for line, at in zip(lines, rows, strict=True))
    else:
        aside = {"inside left": slot.label_size.real / 2, "inside below": -0.5j * slot.label_size.imag}
        inner = drawn(content, style.pen, slot.centre + aside.get(look.labels.at if look.labels else "", 0), look.zoom)
    if clipped and look.card:
        inner = _clipped(inner, _outline(look.card, slot.centre, slot.size))
    frame = card(look.card and replace(look.card, fill=None, shadow=False), slot.centre, slot.size) * clipped
    return (
        card(look.card, slot.centre, slot.size)
        + inner
        + frame
        + (_label(slot, look.labels, style) if look.labels else "")
    )


def _blank(slot: Slot, style: Style) -> str:
    look = style.blank_card or style.matrix.card
    on_card = look and look.fill and look.fill != style.pen.paper
    colour = (look.line if on_card and look and look.line != look.fill else None) or style.pen.ink
    svg = card(look, slot.centre, slot.size)
    if style.blank == "badge":
        svg += card(Card("round", colour, None), slot.centre, 0.45 + 0.45j) + text(
            "?", slot.centre, 0.3, style.pen.paper
        )
    if style.matrix.labels and style.matrix.labels.at != "corner":
        svg += _label(slot, style.matrix.labels, style)
    return svg + text("?", slot.centre, 0.25 + style.side % 8 / 20, colour) * (style.blank == "question")


def _link(link: str, at: complex, colour: str) -> str:
    if link != "arrow":
        return text(link, at, 0.3, colour)
    path = f"M{at.real - 0.12:.3f} {at.imag:.3f}h0.24l-0.07 -0.05v0.1l0.07 -0.05"
    return element("path", d=path, stroke=colour, fill=colour, stroke_width=0.02)


def _pattern(surround: Surround, style: Style) -> Laid:
    size = surround.bottom_right - surround.top_left
    hole = Slot(-surround.top_left, complex(style.options.aspect, 1), True)
    frame = Card(line=style.pen.ink, fill=style.pen.paper)
    inner = _clipped(drawn(surround.drawing, style.pen, hole.centre, 1), _outline(frame, size / 2, size))
    around = card(frame, size / 2, size) + inner + card(replace(frame, fill=None), size / 2, size)
    return Laid(around + _blank(hole, style), size, [hole])


def _boarded(svg: str, slots: Sequence[Slot], cols: int, look: Block, style: Style) -> Laid:
    """With its rules, its board and its heading."""
    boxes = [(slot.centre, slot.size) for slot in slots]
    boxes += [(slot.label_centre, slot.label_size) for slot in slots if slot.label_size]
    corners = [centre + sign * size / 2 for centre, size in boxes for sign in (-1, 1)]
    xs, ys = [corner.real for corner in corners], [corner.imag for corner in corners]
    start, end = complex(min(xs), min(ys)), complex(max(xs), max(ys))
    if look.ruled:
        path = "".join(
            f"M{slot.centre.real - slot.size.real / 2:.3f} {start.imag:.3f}V{end.imag:.3f}" for slot in slots[1:cols]
        )
        path += "".join(f"M{start.real:.3f} {slot.centre.imag - 0.5:.3f}H{end.real:.3f}" for slot in slots[cols::cols])
        svg += element("path", d=path, stroke=style.print_colour, stroke_width=0.01)
    if look.board:
        start, end = start - BOARD_MARGIN, end + BOARD_MARGIN
        svg = card(look.board, (start + end) / 2, end - start) + svg
    if look.heading:
        start -= 0.35j
        svg += text(look.heading, complex((start + end).real / 2, start.imag + 0.12), 0.17, style.print_colour)
    shifted = element("g", svg, transform=f"translate({-start.real:.4f} {-start.imag:.4f})")
    return Laid(shifted, end - start, [slot.moved(offset=-start) for slot in slots])


def _clipped(svg: str, outline: str) -> str:
    name = f"clip{abs(hash(outline))}"
    return element("clipPath", element("path", d=outline), id=name) + element("g", svg, clip_path=f"url(#{name})")


def _outline(look: Card, centre: complex, size: complex) -> str:
    """A path's data."""
    (x, y), (w, h) = ((each.real, each.imag) for each in (centre - size / 2, size))
    if look.shape == "underline":
        return f"M{x + 0.1 * w:.4f} {y + 0.9 * h:.4f}h{0.8 * w:.4f}"
    if look.shape == "tab":
        return f"M{x:.4f} {y:.4f}h{0.8 * w:.4f}q{0.4 * w:.4f} {h / 2:.4f} 0 {h:.4f}h{-0.8 * w:.4f}z"
    r = {"box": 0, "rounded": min(0.11, h / 4), "round": min(w, h) / 2}[look.shape]
    corners = [
        (f"h{w - 2 * r:.4f}", r, r),
        (f"v{h - 2 * r:.4f}", -r, r),
        (f"h{2 * r - w:.4f}", -r, -r),
        (f"v{2 * r - h:.4f}", r, -r),
    ]
    sides = "".join(side + f"a{r:.4f} {r:.4f} 0 0 1 {dx:.4f} {dy:.4f}" * bool(r) for side, dx, dy in corners)
    return f"M{x + r:.4f} {y:.4f}{sides}z"
