"""The paper's logic encoder: writes a scene and its arguments as facts for the reasoner's program."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import lru_cache

from autorel_encoder.arguments import surprise
from autorel_encoder.scene import Argument, Category, Scene
from autorel_encoder.traits import COUNT, LEAST_ODDS, Trait, bits_against


class _Names:
    """Constants that resemble the names they stand for. A user's own text never enters a program."""

    def __init__(self) -> None:
        self._constants: dict[Hashable, str] = {COUNT: "count"}
        self._taken = {"count"}

    def of(self, key: Hashable, name: str) -> str:
        if key not in self._constants:
            stem = constant = _constant(name)
            copies = 1
            while constant in self._taken:
                copies += 1
                constant = f"{stem}_{copies}"
            self._taken.add(constant)
            self._constants[key] = constant
        return self._constants[key]


@lru_cache(maxsize=1024)
def _constant(name: str) -> str:
    stem = re.sub(r"[^a-z0-9]+", "_", name.lower())[:40].strip("_")
    return stem if stem[:1].isalpha() and stem != "not" else f"x_{stem}"


class _Terms(dict[int, str]):
    """A trait's values as the program has them: numbers as they are, and others by name."""

    def __init__(self, trait: Trait) -> None:
        self._trait, self._names = trait, _Names()

    def __missing__(self, value: int) -> str:
        named = not self._trait.ordered
        self[value] = self._names.of(value, str(self._trait.labels.get(value, value))) if named else str(value)
        return self[value]


class _Writer:
    def __init__(self, scene: Scene, arguments: list[Argument]) -> None:
        self._scene = scene
        self._numbers = {argument: number for number, argument in enumerate(arguments, 1)}
        self._traits, self._categories = _Names(), _Names()
        self._terms = {trait: _Terms(trait) for trait in dict.fromkeys(argument.trait for argument in arguments)}

    def lines(self) -> Iterator[str]:
        scene = self._scene
        yield f"grid({scene.rows},{scene.cols}). blank({scene.blank})."
        yield " ".join(f"option({index},{cell})." for index, cell in scene.options.items())
        yield from () if scene.options else [f"predict({scene.blank})."]
        yield from (f"none_fits({index})." for index, each in enumerate(scene.captions, 1) if each.says_none)
        yield from (f"permits({_constant(name)})." for name in scene.operators)
        yield from (f"tangled({layer.name})." for layer in scene.layers if layer.tangled)
        yield "% Objects, with their cells, categories and traits"
        yield from self._objects()
        yield "% Arguments"
        yield from (" ".join(self._argument(argument, number)) for argument, number in self._numbers.items())

    def _category(self, category: Category) -> str:
        return self._categories.of(category, category.noun + category.suffix)

    def _objects(self) -> Iterator[str]:
        facts: dict[int, list[str]] = {each.id: [] for each in self._scene.objects}
        bearers: dict[Trait, set[int]] = defaultdict(set)
        for argument in self._numbers:
            bearers[argument.trait].update(argument.category.members)
        for category in dict.fromkeys(argument.category for argument in self._numbers):
            name = self._category(category)
            for member in category.members:
                facts[member].append(f"belongs({member},{name}).")
        for trait, members in bearers.items():
            name, terms = self._traits.of(trait, trait.name), self._terms[trait]
            for member in sorted(members & trait.values.keys()):
                facts[member].append(f"has({member},{name},{terms[trait.values[member]]}).")
            for member in members & trait.stances.keys():
                facts[member].append("stance({},{},{},{},{}).".format(member, name, *trait.stances[member]))
            for member in members & trait.maybe.keys():
                for value, odds in trait.maybe[member]:
                    if odds >= LEAST_ODDS:
                        facts[member].append(f"maybe({member},{name},{terms[value]},{_tenths(bits_against(odds))}).")
        for each in self._scene.objects:
            if facts[each.id]:
                yield f"object({each.id},{each.cell}). {' '.join(facts[each.id])}"

    def _argument(self, argument: Argument, number: int) -> Iterator[str]:
        trait = argument.trait
        yield f"argument({number},{self._category(argument.category)},{self._traits.of(trait, trait.name)})."
        yield f"surprise({number},{_tenths(surprise(argument, len(self._scene.known)))})."
        yield f"cost({number},{_tenths(argument.cost)})."
        yield from (f"split({layer},{split},{number})." for layer, split in sorted(argument.splits))
        yield from (f"implies({number},{other})." for other in sorted(map(self._numbers.__getitem__, argument.implies)))
        if trait is COUNT and argument.category.miscount:
            yield f"maybe({number},{_tenths(bits_against(argument.category.miscount))})."
        if trait.derived:
            yield f"derived({number})."
        if argument.codes is None:
            yield f"{'count' if trait is COUNT else 'number'}({number})."
            if trait.cycle:
                yield f"cycle({number},{trait.cycle})."
            if trait.words:
                yield f"measured({number})."
            return
        terms = {value: self._terms[trait][value] for value in argument.codes}
        yield from (f"code({number},{term},{argument.codes[value]})." for value, term in terms.items())
        if any(len(cell) != 1 for cell in argument.cells[: len(self._scene.known)]):
            yield f"plural({number})."
            if ("parts", 1) in argument.splits and len(terms) > 3 and self._scene.rows == self._scene.cols == 3:
                yield f"drawn({number})."
        for (kind, amount), image in argument.images.items():
            pairs = ((terms[a], terms[b]) for a, b in image.items() if a in terms and b in terms)
            yield from (f"image({number},{kind},{amount},{a},{b})." for a, b in pairs)
        yield from (f"follows({number},{kind},{amount})." for kind, amount in argument.composed)


def _tenths(bits: float) -> int:
    return round(10 * bits)


def write_atoms(scene: Scene, arguments: list[Argument]) -> str:
    return "\n".join(_Writer(scene, arguments).lines()) + "\n"
