"""The traits of what was seen. Lengths are in thousandths of a cell, and angles in degrees."""

import cmath
import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from autorel_common.observation import UNNAMED, Figure, Part
from autorel_encoder.levels import classes, snapped
from autorel_encoder.scene import Category, Grid, Thing, Trait
from autorel_encoder.symbolic import readings
from autorel_encoder.visual.places import Places
from autorel_encoder.visual.poses import pose_classes, pose_images, pose_name
from autorel_encoder.vocabulary import colour_name, located_at, place_name, told_apart

SAME_COLOUR, LIKE_COLOUR = 13, 50
"""In each channel."""
SAME_PLACE, LIKE_PLACE = 0.045, 0.1
FINE, COARSE = (2.6, 0.009), (8, 0.04)
"""The noise of a length, as a trait takes it."""
CENTRED = 45


def _length(key: str, name: str, words: tuple[str, str], noise: tuple[float, float] = COARSE, **more: Any) -> Trait:
    return Trait(
        key, name, name, lambda value: f"{value / 10:.0f}% of the cell", True, noise=noise, words=words, **more
    )


def _angle(name: str) -> Trait:
    return Trait(name, name, name, lambda degrees: f"{degrees:.0f}°", True, 360, noise=(6, 0), collects=True)


SIZE = _length("size", "size", ("smaller", "larger"), FINE, basic=True, scaled=True)
SHADE = Trait(
    "shade",
    "shade",
    "shade",
    lambda dark: colour_name((255 - dark,) * 3),
    True,
    noise=(8, 0),
    words=("lighter", "darker"),
)
LENGTHS = (
    replace(SIZE, measure="rough size", noise=COARSE, basic=False, scaled=False),
    Trait("scale", "size", "scale", lambda log: SIZE.label(math.exp(log / 100)), True, noise=(4, 0), words=SIZE.words),
    _length("width", "width", ("narrower", "wider")),
    _length("height", "height", ("lower", "taller")),
    _length("area", "area", ("smaller", "larger"), (1.5, 0.06)),
    _length("length", "length of line", ("shorter", "longer"), (30, 0.04)),
    _length("x", "horizontal position", ("further left", "further right"), (18, 0)),
    _length("y", "vertical position", ("higher", "lower"), (18, 0)),
    _length("distance", "distance from the centre", ("closer in", "further out"), (18, 0)),
)
COUNTS = tuple(
    Trait(key, f"number of {key}", key, ordered=True)
    for key in ("corners", "holes", "ends", "crossings", "pieces", "axes", "contents", "covers")
)
BALANCES = tuple(
    Trait(key, f"balance {words}", "balance", ordered=True, cancels=True)
    for key, words in {
        "tone": "between the two colours",
        "is above": "between top and bottom",
        "is left": "between left and right",
        "within": "between inside and outside",
    }.items()
)
ANGLES = (
    _angle("direction"),
    _angle("opening"),
    replace(_angle("axis"), cycle=180),
    _angle("bearing"),
    replace(_angle("mirror axis"), cycle=180, collects=False),
)
CLOSURES = {(True, False): "closed", (True, True): "closed with loose ends", (False, True): "open"}


class Described:
    """The objects of one view, with values that are classes of this puzzle's own measurements."""

    def __init__(
        self, grid: Grid, cells: Sequence[Sequence[Figure]], first_id: int, everything: bool, plain: bool
    ) -> None:
        """A `plain` view's traits are basic. Unless `everything` is wanted, only the cheap ones are offered."""
        self._grid, self._everything = grid, everything
        figures = [figure for cell in cells for figure in cell]
        values = [_measured(figure, cell) for cell in cells for figure in cell]
        self._labels: dict[str, dict[Any, str]] = {}
        self._paint(figures, values)
        self._shape(figures, values)
        self._place(figures, values)
        for each in values:
            each["kind"] = each["family"], each["tone"]
            each["sort"] = *each["kind"], each["grade"]
            each["look"] = each["stance"], each["tone"], each["grade"]
            each["instance"] = each["look"], each["place"]
            each["placed kind"], each["placed paint"] = (each["kind"], each["place"]), (each["tone"], each["place"])
        things = iter(enumerate(values, first_id))
        self.cells = [[self._thing(*next(things), cell, figure) for figure in own] for cell, own in enumerate(cells)]
        self._traits = [trait if plain else replace(trait, basic=False) for trait in self._common(values)]
        self.shown = [
            trait for trait in self._traits if trait.measure in ("shape", "size", "colour", "fill", "rotation", "print")
        ]
        self.shown.append(Trait("place", "position", "position", self._labels["place"].__getitem__))
        self.plain = plain

    def traits_of(self, category: Category) -> Iterator[Trait]:
        yield from self._traits
        several = any(len(category.cells[cell]) != 1 for cell in self._grid.known)
        yield from self._places["place"].traits(category, several, self.plain, self._everything)
        if self._everything and len(self._labels["spot"]) < len(self._labels["place"]):
            yield self._places["spot"].rough(category)
        if several:
            yield Trait("instance", "make-up", "whole", self._instance, basic=self.plain, collects=True)
        if several and self._everything:
            yield from BALANCES
            yield Trait("kind", "kind", "kind", self._kind, collects=True)
            yield Trait("look", "look", "look", lambda look: self._kind((look[0][0], look[1])), collects=True)

    def naming(self, key: str) -> Callable[[Any], str]:
        """What the objects with a value of a trait are called."""
        if key == "sort":
            return lambda sort: f"{self._labels['tone'][sort[1]]} {self._shaped(sort[0])}"
        return self._shaped if key == "family" else lambda value: f"{self._labels[key][value]} {{}}"

    def at_spot(self, spot: Hashable) -> str:
        return "{}" + located_at(self._labels["spot"][spot])

    def _shaped(self, family: int) -> str:
        name = self._labels["family"][family]
        return "{} of one shape" if name.startswith(UNNAMED) else f"{{}} shaped as a{'n' * (name[0] in 'aeiou')} {name}"

    def _kind(self, kind: Any) -> str:
        return f"{self._labels['tone'][kind[1]]} {self._labels['family'][kind[0]]}"

    def _instance(self, instance: Any) -> str:
        (stance, tone, _), place = instance
        return self._kind((stance[0], tone)) + located_at(self._labels["place"][place])

    def _thing(self, number: int, values: dict[str, Any], cell: int, figure: Figure) -> Thing:
        doubts = {}
        for key, guesses in (("shape", figure.shape), ("fill", figure.fill)):
            if guesses[1:]:
                codes = {label: code for code, label in self._labels[key].items()}
                doubts[key] = [(codes[name], cost) for name, cost in readings(guesses)[1:] if name in codes]  # type: ignore[arg-type]
        return Thing(number, cell, values, figure.box, doubts)

    def _classify(
        self, key: str, values: list[dict[str, Any]], members: Sequence[Hashable], name: Callable[[Any], str]
    ) -> None:
        codes = {member: code for code, member in enumerate(dict.fromkeys(members))}
        self._labels[key] = told_apart([name(member) for member in codes])
        for each, member in zip(values, members, strict=True):
            each[key] = codes[member]

    def _paint(self, figures: list[Figure], values: list[dict[str, Any]]) -> None:
        def colours(seen: list[tuple[int, int, int]], tolerance: int) -> list[tuple[float, ...]]:
            found, centres = classes(seen, tolerance)
            return [centres[found[colour]] for colour in seen]

        insides, fills = [figure.colour for figure in figures], [figure.fill[0].value for figure in figures]
        patterns = [fill if fill not in ("solid", "hollow") else "plain" for fill in fills]
        self._classify("colour", values, colours(insides, SAME_COLOUR), colour_name)
        self._classify("fill", values, patterns, str)
        tones = [
            pattern if pattern != "plain" else colour
            for pattern, colour in zip(patterns, colours(insides, LIKE_COLOUR), strict=True)
        ]
        self._classify("tone", values, tones, lambda tone: tone if isinstance(tone, str) else colour_name(tone))
        self._classify(
            "painted", values, [fill == "hollow" for fill in fills], lambda hollow: "unshaded" if hollow else "shaded"
        )
        self._classify("line", values, [figure.line[0].value for figure in figures], str)
        self._classify(
            "line colour", values, colours([figure.line_colour for figure in figures], 2 * LIKE_COLOUR), colour_name
        )

    def _shape(self, figures: list[Figure], values: list[dict[str, Any]]) -> None:
        families = [figure.family or (figure.form, figure.pose) for figure in figures]
        for key, posed, forms in (
            ("shape", "pose", [(f.form, f.pose) for f in figures]),
            ("family", "stance", families),
        ):
            names = {
                form: figure.text or figure.shape[0].value
                for (form, _), figure in zip(forms[::-1], figures[::-1], strict=True)
            }
            self._classify(key, values, [form for form, _ in forms], names.__getitem__)
            for each, pose in zip(
                values,
                pose_classes([(each[key], pose) for each, (_, pose) in zip(values, forms, strict=True)]),
                strict=True,
            ):
                each[posed] = pose
        grades = snapped({each["size"] for each in values}, 15, 0.08)
        self._classify(
            "grade", values, [grades[each["size"]] for each in values], lambda size: "small" if size < 350 else "large"
        )

    def _place(self, figures: list[Figure], values: list[dict[str, Any]]) -> None:
        points = [(round(figure.x, 2), round(figure.y, 2)) for figure in figures]
        self._places: dict[str, Places] = {}
        for key, tolerance in (("spot", LIKE_PLACE), ("place", SAME_PLACE)):
            found, centres = classes(points, tolerance)
            self._labels[key] = {number: place_name(*centre) for number, centre in enumerate(centres)}
            for each, point in zip(values, points, strict=True):
                each[key] = found[point]
            self._places[key] = Places([complex(*centre) for centre in centres], self._labels[key], self._kind)

    def _common(self, values: list[dict[str, Any]]) -> Iterator[Trait]:
        def named(key: str, name: str, measure: str | None = None, **more: Any) -> Trait:
            return Trait(key, name, measure or name, self._labels[key].__getitem__, **more)

        yield Trait("number", "number", "print", ordered=True, basic=True, collects=True, passes=True)
        yield Trait(
            "letter", "letter", "print", lambda code: chr(ord("A") + code % 26), True, basic=True, collects=True
        )
        yield named("shape", "shape", basic=True, collects=True, passes=True)
        yield named("colour", "colour", basic=True, collects=True)
        yield named("fill", "fill", basic=True)
        yield from (SIZE, LENGTHS[0], SHADE, named("line", "line"))
        yield Trait("pose", "rotation", "rotation", pose_name, images=pose_images)
        yield replace(_angle("direction"), key="angle", name="rotation", basic=True, collects=False)
        yield from ANGLES[:2]
        # A circle comes after the polygons, but they may not all be shown.
        most = max((each["sides"] or 0 for each in values), default=0)
        for beyond in (1, 2)[: 1 + any(each["sides"] == 0 for each in values)]:
            for each in values:
                each[f"sides {beyond}"] = most + beyond if each["sides"] == 0 else each["sides"]
            yield Trait(
                f"sides {beyond}", "number of sides", f"sides {beyond}", lambda n: "a circle" if n > most else n, True
            )
        yield named("family", "shape", "rough shape", collects=True, passes=True)
        yield named("tone", "colour", "tone", collects=True, passes=True)
        if self._everything:
            yield Trait("stance", "rotation", "rough rotation", pose_name, images=pose_images)
            yield from (
                named("line colour", "outline colour"),
                named("painted", "shading"),
                Trait("closure", "closure", "closure"),
                Trait("surplus", "number of contents less that of sides", "surplus", ordered=True),
                *COUNTS,
                *ANGLES[2:],
                *LENGTHS[1:],
            )
            yield Trait(
                "line width", "line width", "line width", ordered=True, noise=(5, 0.2), words=("thinner", "thicker")
            )


def _measured(figure: Figure, cell: Sequence[Figure]) -> dict[str, Any]:
    measures, depth, holder = figure.measures, 0, figure.inside
    while holder is not None and depth < len(cell) and not isinstance(figure, Part):
        depth, holder = depth + 1, cell[holder].inside
    away = 1000 * complex(measures.get("mass_x", figure.x) - 0.5, measures.get("mass_y", figure.y) - 0.5)
    has_upright = (figure.pose.symmetry, figure.pose.mirrored) == (1, None) and figure.shape[0].value != UNNAMED
    size, text = max(1, 1000 * figure.size), figure.text or ""
    held = sum(other.inside is not None and cell[other.inside] is figure for other in cell)
    pose = figure.family[1] if figure.family else figure.pose
    counts = ("corners", "holes", "ends", "crossings", "axes", "covers")
    lengths = ("area", "length", "width", "height")
    return {
        **{key: round(value) for key, value in measures.items() if key in counts},
        **{key: 1000 * value for key, value in measures.items() if key in lengths},
        "mirror axis": pose.rotation % 180 if (pose.symmetry, pose.mirrored) == (1, None) else None,
        "closure": CLOSURES.get((measures.get("holes", 0) > 0, measures["ends"] > 0)) if "ends" in measures else None,
        "surplus": held - figure.sides if figure.sides and held > 1 else None,
        "direction": measures.get("direction"),
        "angle": figure.pose.rotation if has_upright else None,
        "opening": measures.get("opening"),
        "axis": measures.get("axis"),
        "name": figure.name if isinstance(figure, Part) else UNNAMED,
        "number": int(text) if text.isascii() and text.isdigit() and len(text) < 8 else None,
        "letter": ord(text.upper()) - ord("A") if len(text) == 1 and text.isascii() and text.isalpha() else None,
        "sides": figure.sides,
        "pieces": figure.pieces,
        "contents": None if isinstance(figure, Part) else held,
        "depth": depth,
        "is above": figure.y < 0.5 if abs(figure.y - 0.5) > SAME_PLACE else None,
        "is left": figure.x < 0.5 if abs(figure.x - 0.5) > SAME_PLACE else None,
        "within": depth > 0 or (isinstance(figure, Part) and figure.name == "inner"),
        "size": size,
        "scale": 100 * math.log(size),
        "bulk": math.log(size + 30),
        "x": 1000 * figure.x,
        "y": 1000 * figure.y,
        "distance": abs(away),
        "bearing": math.degrees(cmath.phase(away * 1j)) % 360 if abs(away) > CENTRED else None,
        "colour name": colour_name(figure.colour),
        "shade": 255 - sum(figure.colour) / 3,
        "line width": 1000 * figure.line_width,
    }
