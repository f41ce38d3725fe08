"""Styles by lot, as wide as those of tests in print, on the web and on phones."""

from collections.abc import Mapping
from colorsys import hls_to_rgb
from dataclasses import replace
from random import Random
from typing import NamedTuple, TypeVar

from autorel_lab.drawing.marks import Drawing, Pen, hexadecimal
from autorel_lab.drawing.svg import FONTS
from autorel_lab.sheets.sheet import Item
from autorel_lab.sheets.style import BlankMark, Block, Card, CardShape, LabelPlace, Labels, Side, Style

T = TypeVar("T")


class _Theme(NamedTuple):
    page: str
    print_colour: str
    paper: str
    """Of the cards."""
    ink: str
    line: str
    accent: str


def random_colour(rng: Random, lightness: float, saturation: float | None = None) -> str:
    red, green, blue = hls_to_rgb(rng.random(), lightness, rng.uniform(0.4, 0.9) if saturation is None else saturation)
    return hexadecimal((round(255 * red), round(255 * green), round(255 * blue)))


def random_style(rng: Random, item: Item) -> Style:
    """Any style in which a person could make out this item."""
    theme, rows = _theme(rng), max(1, len(item.cells) // item.cols)
    one_line = (rows, item.cols) == (2, 2) and rng.random() < 0.5
    bareness = 8 if all(map(_is_centred, item.cells)) else 1
    matrix = _block(
        rng, theme, bareness, _labels(rng, theme, inside=False) if rng.random() > 0.9 and len(item.cells) < 10 else None
    )
    options = _options(rng, theme, bareness, matrix)
    if item.seamless:
        line = rng.choice([theme.line, theme.ink, theme.ink, "#88888840"])
        table = Card(fill=theme.paper, line=line, width=rng.choice([0.015, rng.uniform(0.01, 0.045)]))
        matrix, one_line = Block(table, 0), False
        options = replace(options, card=table, aspect=1)
    if item.surround or item.seamless:
        if item.surround and rng.random() < 0.45:
            shape: CardShape = rng.choice(["round", "tab", "tab"])
            aspect = 1 if shape == "round" else rng.uniform(1.1, 1.45)
            options = replace(options, card=Card(shape, theme.paper, theme.ink), aspect=aspect)
        options = replace(
            options, card=options.card or _card(rng, theme), zoom=1, gap=max(options.gap, 0.1), ruled=False
        )
        options = replace(options, labels=rng.choice([None, *[_labels(rng, theme, inside=False)] * 4]))
    flat = rows == 1 or one_line
    side: Side = _one(rng, {"below": 12, "right": 2} if flat else {"below": 12, "right": 9, "left": 1, "above": 0.4})
    count = max(len(item.options), 1)
    shapes = {count: 6 if flat else 2, -(-count // 2): 1 if flat else 3} if side in ("below", "above") else {}
    shapes = shapes or ({count: 1} if flat else {2: 3, 3: 1, -(-count // 2): 2})
    if (
        adjoining := side == "right" and rows > 2 and not item.seamless and rng.random() < 0.2
    ):  # a tint alone tells them apart
        tint = Card(fill=random_colour(rng, 0.6) + rng.choice(["10", "14", "20", "40"]), line=None)
        matrix = (
            replace(matrix, board=Card(line=None), labels=None, heading=None)
            if theme.print_colour != "#ffffff"
            else matrix
        )
        options = replace(matrix, board=tint) if theme.print_colour != "#ffffff" else options
    elif (
        side == "below" and not (item.surround or item.seamless) and count in (4, 6) and rng.random() < 0.08
    ):  # a phone's buttons
        labels = rng.choice([None, replace(_labels(rng, theme, inside=False), at="inside left")])
        options, shapes = (
            Block(replace(_card(rng, theme), shape="rounded"), 0.1, rng.uniform(1.2, 1.9), 0.8, labels=labels),
            {2: 1},
        )
    is_furnished, (blank, blank_card) = rng.random() < 0.6, _blank(rng, theme, item, matrix, options)
    wide, tall = (rng.uniform(0.03, 0.5) + is_furnished * rng.expovariate(rate) for rate in (2.5, 1.2))
    return Style(
        matrix=matrix,
        options=options,
        blank=blank,
        blank_card=blank_card,
        link=_one(
            rng, {"": 2 if one_line else 6, "::": 1.5 * one_line, "arrow": 2, ":": 3 * (item.cols == 2), ">": 0.3}
        )
        * (flat or rows == 2)
        * (not matrix.ruled and not item.seamless),
        one_line=one_line,
        options_at=side,
        option_cols=_one(rng, shapes),
        option_scale=1
        if adjoining
        else _one(rng, {1: 4, rng.uniform(0.6, 1): 5, rng.uniform(1, 1.5): 1.3, rng.uniform(1.5, 2.3): 0.4}),
        centred=not options.ruled and rng.random() < 0.7,
        distance=rng.uniform(-0.2, 0.1) if adjoining else rng.uniform(0.15, 0.9),
        alignment=0 if adjoining else rng.choice([0, 0.5, 0.5]),
        divider=not adjoining and rng.random() < 0.2,
        margins=(wide * rng.choice([1, 1, 2]), tall * rng.uniform(0.7, 1.5), wide, tall * rng.uniform(0.3, 1.2)),
        background=(theme.page, theme.page if theme.page == theme.paper or rng.random() < 0.7 else theme.accent),
        furniture=rng.getrandbits(32) if is_furnished else None,
        print_colour=theme.print_colour,
        font=rng.choice(FONTS),
        pen=Pen(
            theme.ink,
            theme.paper,
            _one(rng, {rng.uniform(0.006, 0.02): 3, rng.uniform(0.02, 0.035): 1}),
            rng.uniform(0.04, 0.075),
            rng.random() < 0.7,
        ),
        side=rng.randint(100, 200),
    )


def _one(rng: Random, weights: Mapping[T, float]) -> T:
    return rng.choices(list(weights), list(weights.values()))[0]


def _theme(rng: Random) -> _Theme:
    ink, accent = rng.choice(["#000000", "#222222", random_colour(rng, 0.2)]), random_colour(rng, 0.45)
    line = rng.choice([ink, ink, "#888888", "#c8c8c8", rng.choice(["#dddddd", "#e8e8e8"]), accent])
    pale, dark = (random_colour(rng, lightness, rng.uniform(0, 0.8)) for lightness in (rng.uniform(0.88, 0.97), 0.1))
    themes = {
        _Theme("#ffffff", ink, "#ffffff", ink, line, accent): 10,
        _Theme(pale, ink, pale, ink, line, accent): 2,
        _Theme(pale, ink, "#ffffff", ink, line, accent): 4,
        _Theme("#ffffff", ink, pale, ink, line, accent): 1.5,
        _Theme(random_colour(rng, rng.uniform(0.15, 0.7)), "#ffffff", "#ffffff", ink, line, accent): 2,
        _Theme(dark, "#eeeeee", rng.choice([dark, random_colour(rng, 0.19, 0.25)]), "#f0f0f0", "#667088", accent): 2.5,
    }
    return _one(rng, themes)


def _card(rng: Random, theme: _Theme) -> Card:
    shape: CardShape = _one(rng, {"box": 10, "rounded": 8, "round": 0.7})
    is_plain = theme.page != theme.paper and rng.random() < 0.5
    width = _one(rng, {rng.uniform(0.003, 0.015): 3, rng.uniform(0.015, 0.04): 1})
    return Card(shape, theme.paper, None if is_plain else theme.line, width, rng.random() < 0.02, rng.random() < 0.12)


def _is_centred(cell: Drawing | None) -> bool:
    """Such drawings can be told apart without frames."""
    xs, ys = (
        [getattr(point, axis) for mark in cell or () for point in mark.points] or [0] for axis in ("real", "imag")
    )
    return bool(max(abs(min(xs) + max(xs)), abs(min(ys) + max(ys))) < 0.3)


def _block(rng: Random, theme: _Theme, bareness: float, labels: Labels | None) -> Block:
    needs_paper = theme.print_colour == "#ffffff"
    kind = _one(rng, {"cards": 10, "table": 5, "rules": 1, "bare": bareness})
    card = None if kind in ("rules", "bare") else _card(rng, theme)
    board = None
    if card is None and (needs_paper or rng.random() < 0.4):
        board = replace(_card(rng, theme), shape=rng.choice(["box", "rounded"]), dashed=False)
    elif card and rng.random() < 0.2:
        fill = rng.choice([None, theme.accent, "#bbbbbb", theme.ink]) if labels is None else None
        board = Card(rng.choice(["box", "rounded"]), fill, None if fill else theme.line)
    if kind == "table" and card:
        card = replace(card, shape="box", line=theme.line, shadow=False)
    is_round = card is not None and card.shape == "round"
    return Block(
        card=card,
        gap=0
        if kind in ("table", "rules")
        else rng.uniform(0.03 if card else -0.06, 0.2) + rng.choice([0, 0, 0.2]) * rng.random(),
        spread=0 if kind in ("table", "rules") or rng.random() < 0.7 else rng.uniform(0, 0.15 if card else 0.6),
        aspect=1 if is_round or not card else _one(rng, {1: 4, rng.uniform(0.85, 1.45): 1}),
        zoom=1
        if card is None
        else rng.uniform(0.68, 0.78)
        if is_round
        else rng.uniform(rng.choice([0.55, 0.8, 0.8]), 1.09),
        ruled=kind == "rules",
        board=board,
        labels=None if kind == "rules" else labels,
        heading=_one(
            rng, {None: 12, "Problem figures": 0.5, "Answer figures": 0.5, "CHOOSE ANSWER": 0.3, "Select one:": 0.3}
        ),
    )


def _options(rng: Random, theme: _Theme, bareness: float, matrix: Block) -> Block:
    labels = _labels(rng, theme, inside=True) if rng.random() < 0.72 else None
    options = _block(rng, theme, bareness, labels)
    if rng.random() < (0.55 if matrix.card else 0.4):
        own = matrix.gap if matrix.gap or rng.random() < 0.4 else options.gap
        board = matrix.board if matrix.card is None and theme.print_colour == "#ffffff" else None
        options = replace(matrix, labels=labels, gap=own, board=board, heading=options.heading)
    if options.card and matrix.card is None and rng.random() < 0.25:
        options = replace(options, card=replace(options.card, shape="tab"), aspect=rng.uniform(1.15, 1.5), gap=0.15)
    if options.card is None and rng.random() < 0.15:
        options = replace(options, board=Card(fill=theme.paper[:-2] + "d0", line=None))
    if labels and labels.at in ("corner", "inside left", "inside below"):
        if options.card is None or options.card.shape == "round":
            return replace(options, labels=replace(labels, at="below"), ruled=False)
        aspect = rng.uniform(1.3, 1.9) if labels.at == "inside left" else options.aspect
        return replace(options, aspect=aspect, zoom=min(options.zoom, 0.74))
    return replace(options, ruled=options.ruled and not labels)


def _labels(rng: Random, theme: _Theme, inside: bool) -> Labels:
    places: dict[LabelPlace, float] = {"below": 10, "above": 4, "left": 3}
    if inside:
        places |= {"corner": 2.5, "inside left": 0.7, "inside below": 0.7}
    at = _one(rng, places)
    first = _one(
        rng, {"A": 8, "1": 6, "a": 2, "1.": 0.5, "A.": 1, "A)": 0.5, "a)": 0.5, "(a)": 1, "(1)": 1, "(A)": 1, "": 1}
    )
    badges = {
        None: 8,
        Card("round", None, theme.print_colour, 0.008): 1,
        Card(rng.choice(["round", "rounded"]), theme.print_colour, None): 1,
    }
    size = rng.uniform(0.09, 0.13) if at in ("corner", "inside below") else rng.uniform(0.09, rng.choice([0.2, 0.3]))
    is_radio = not first or (at != "corner" and rng.random() < 0.08)
    return Labels(
        first,
        at,
        size,
        rng.choice([0.06, 0.15, 0.3]) * rng.random() + 0.02,
        _one(rng, badges) if len(first) == 1 else None,
        is_radio,
        rng.random() < 0.07,
    )


def _blank(rng: Random, theme: _Theme, item: Item, matrix: Block, options: Block) -> tuple[BlankMark, Card | None]:
    ends_a_series = len(item.cells) == item.cols > 3 and item.cells[-1] is None
    mark: BlankMark = _one(
        rng,
        {
            "question": 14,
            "badge": 0.7,
            "empty": 10 if item.surround or not matrix.card else 5,
            "absent": 12 * ends_a_series,
        },
    )
    like = matrix.card or options.card or _card(rng, theme)
    cards = {
        None: 0 if item.surround else 10,
        replace(like, line=rng.choice([theme.line, theme.accent]), dashed=True, shadow=False): 3,
        replace(
            like,
            fill=rng.choice(["#dddddd", "#999999", theme.accent + "40" * (not item.surround)]),
            line=rng.choice([theme.ink, theme.accent]),
            dashed=rng.random() < 0.3,
        ): 2 + 2 * bool(item.surround),
        Card(like.shape, "#88888844", None): 0 if item.surround else 1,
        Card("underline", line=theme.ink): 0 if item.surround else 0.4,
        options.card: 16 if item.surround else 4 * (matrix.card is None),
    }
    card = _one(rng, cards)
    is_lost = mark == "empty" and not (card or matrix.card or matrix.ruled) and item.cells[-1] is not None
    return "question" if is_lost else mark, card
