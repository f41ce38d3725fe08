"""The second layer of a picture: the parts that overlaid drawings come apart into, and each drawing as a whole."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import cache

from autorel_common.observation import Cell, Part
from autorel_encoder.motions import pose_classes, pose_images
from autorel_encoder.scene import Category, Layer, Scene
from autorel_encoder.traits import COUNT, Trait, numbered
from autorel_encoder.vocabulary import located_at, place_name, pose_name, told_apart

MAX_GROUPS = 8
"""The most categories in one split of the parts. The smallest groups beyond that are taken together."""

HIDDEN = 0.15
"""The odds that a part is lost under another figure, or that a figure's edge passes for one."""

APART, THIN = 0.05, 0.04
"""As shares of a cell: how much farther out an outer part reaches, and the box of a level or upright line."""

_VAGUE = "shape", "filled shape", "outline", "line figure"
_NOUNS = {"stroke": "line", "area": "filled shape", "whole": "drawing"}


def part_layers(scene: Scene, cells: dict[int, Cell]) -> list[Layer]:
    parts: dict[int, Part] = {}
    facts: dict[str, dict[int, int]] = defaultdict(dict)
    for number, cell in cells.items():
        for part in cell.parts:
            member = scene.add(number, {"kind": _noun(part), "position": _where(part)}, part.box)
            parts[member] = part
            for name, count in cell.facts.items() if part.kind == "whole" else ():
                facts[name][member] = count
                scene.objects[-1].traits[name] = count
    wholes = Category("drawing", tuple(member for member, part in parts.items() if part.kind == "whole"), cost=1)
    pieces = {member: part for member, part in parts.items() if part.kind != "whole"}
    values, poses = pose_classes({member: (part.family, part.pose) for member, part in parts.items()})
    images = cache(lambda: pose_images(poses))

    def traits(category: Category) -> Iterator[Trait]:
        own = {values[member]: parts[member] for member in category.members}
        names = {value: _label(part) for value, part in own.items()}
        shared = Counter(names.values())
        labels = {v: name if shared[name] == 1 else f"{name}, {pose_name(own[v].pose)}" for v, name in names.items()}
        which = {member: values[member] for member in category.members}
        several = category is wholes or max(scene.counts(category.members)) > 1
        name = "arrangement" if several or len({part.family for part in own.values()}) == 1 else "look"
        yield Trait(name, which, labels, images=images, implies=("design", *facts), topic="whole", identifies=True)
        if category is not wholes:
            # Counting makes sense of like parts that are usually there, and of no others.
            alike = len({part.form for part in own.values()}) == 1 and len(own) > 3
            if alike and 4 * scene.counts(category.members).count(0) <= len(scene.known):
                yield COUNT
            return
        designs, families = numbered({member: parts[member].family for member in category.members})
        yield Trait("design", designs, told_apart(["design"] * len(families)), cost=1, derived=True, topic="whole")
        for name, counts in facts.items():
            yield Trait(f"number of {name}", counts, ordered=True, cost=1.5, by_product=bool(pieces), topic="whole")

    keys: list[Callable[[Part], Hashable]] = [lambda _: 0, lambda p: p.kind, lambda p: p.form, lambda p: p.family]
    return [
        Layer("parts", _splits(scene, pieces, values, keys), traits),
        Layer("drawings", [[wholes]], traits, supplementary=True),
    ]


def _splits(
    scene: Scene, pieces: dict[int, Part], values: dict[int, int], keys: list[Callable[[Part], Hashable]]
) -> list[list[Category]]:
    categories: dict[tuple[int, ...], Category] = {}
    found: list[list[Category]] = []
    for key in keys:
        split = [categories.setdefault(each.members, each) for each in _grouped(scene, pieces, values, key)]
        if split and split not in found:
            found.append(split)
    return found


def _grouped(
    scene: Scene, pieces: dict[int, Part], values: dict[int, int], key: Callable[[Part], Hashable]
) -> Iterator[Category]:
    """A category for each group of several different parts, and one for the loners."""
    groups: dict[Hashable, list[int]] = defaultdict(list)
    for member, part in pieces.items():
        groups[key(part)].append(member)
    varied = [group for group in groups.values() if len({values[member] for member in group}) > 1]
    chosen = sorted(varied, key=lambda group: -sum(scene.counts(group)))[:MAX_GROUPS]
    rest = sorted(pieces.keys() - {member for group in chosen for member in group})
    kept = sorted(filter(None, [*chosen, rest]), key=lambda group: -max(sum(pieces[m].box[2:]) for m in group))
    for group, (noun, suffix) in zip(kept, _names([[pieces[m] for m in group] for group in kept]), strict=True):
        yield Category(noun, tuple(group), suffix, cost=0.5, miscount=HIDDEN)


def _names(groups: list[list[Part]]) -> Iterator[tuple[str, str]]:
    """A noun and what follows it for each group, the largest first, with no more words than tell them apart."""
    nouns = [_shared_noun(group) for group in groups]
    regions = [_region({_where(part) for part in group}) for group in groups]
    for index, (noun, region) in enumerate(zip(nouns, regions, strict=True)):
        namesakes = [at for at, other in enumerate(nouns) if other == noun]
        rivals = [at for at in namesakes if regions[at] == region]
        if len(namesakes) == 2 and (ring := _ring(groups[index], groups[sum(namesakes) - index])):
            yield f"{ring} {noun}", ""
        elif len(rivals) > 1:
            larger, smaller = ("long", "short") if noun in ("line", "curve") else ("large", "small")
            yield (
                f"{larger if index == rivals[0] else smaller if index == rivals[-1] else 'middle-sized'} {noun}",
                region,
            )
        else:
            yield noun, region if len(namesakes) > 1 or (len(groups) > 1 and noun in _VAGUE) else ""


def _noun(part: Part) -> str:
    return part.name or _NOUNS[part.kind]


def _shared_noun(group: list[Part]) -> str:
    for nouns in ({_noun(part) for part in group}, {_NOUNS[part.kind] for part in group}):
        if len(nouns) == 1:
            return nouns.pop()
    return "shape"


def _ring(group: list[Part], other: list[Part]) -> str | None:
    """Whether one group lies all outside or all inside another, going by how far their boxes reach."""
    own, theirs = ([_reach(part) for part in each] for each in (group, other))
    return "outer" if min(own) > max(theirs) + APART else "inner" if max(own) + APART < min(theirs) else None


def _reach(part: Part) -> float:
    x, y, width, height = part.box
    return math.hypot(abs(x + width / 2 - 0.5) + width / 2, abs(y + height / 2 - 0.5) + height / 2)


def _where(part: Part) -> str:
    x, y, width, height = part.box
    return place_name(x + width / 2, y + height / 2)


def _region(places: set[str]) -> str:
    if len(places) == 1:
        return located_at(min(places))
    if all(" " in place for place in places):
        return " at the corners"
    return " at the sides" if not any(" " in place or place == "centre" for place in places) else ""


def _label(part: Part) -> str:
    if part.kind == "whole":
        return f"design {part.family + 1}"
    _, _, width, height = part.box
    direction = "vertical " if width < THIN else "horizontal " if height < THIN else "slanting "
    return direction * (_noun(part) == "line") + _noun(part) + located_at(_where(part))
