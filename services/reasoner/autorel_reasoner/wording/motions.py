"""Words for what happens from one cell to the next."""

from clingo import Symbol, SymbolType

from autorel_common.encoding import Argument, Category
from autorel_reasoner.wording.values import steps, turn

_MIRRORS = {0: "left to right", 180: "top to bottom"}


def moves(argument: Argument, category: Category, motion: Symbol) -> str:
    """A clause. One that ends in an aside has the closing comma."""

    def does(singular: str, plural: str) -> str:
        return f"{category.name} {plural if category.plural else singular}"

    kind, size = motion.arguments
    amount, *rest = [term.number for term in (size.arguments if size.type == SymbolType.Function else [size])]
    subject, onward, placed = argument.subject, "on" if amount > 0 else "back", argument.trait == "position"
    match kind.name:
        case "same":
            return f"{argument.members} stay the same" if argument.several else f"{subject} stays the same"
        case "plus" if argument.words and argument.trait == "shape":
            circle = ", with the circle last," * ("circle" in argument.labels.values())
            return f"{does('gains', 'gain') if amount > 0 else does('loses', 'lose')} {steps(amount, 'side')}{circle}"
        case "plus" if argument.words:
            return f"{does('gets', 'get')} {steps(amount)} {argument.words[amount > 0]}"
        case "plus" if argument.labels:
            return f"{subject} moves {steps(amount)} {onward} in its order"
        case "plus":
            return f"{subject} {'rises' if amount > 0 else 'falls'} by {abs(amount)}"
        case "scale":
            return f"{subject} is {f'multiplied by {amount}' if amount > 1 else f'divided by {rest[0]}'}"
        case "shift" if placed:
            return f"{does('moves', 'move')} {steps(amount, 'place')} {onward} in reading order"
        case "shift":
            return f"{subject} moves {steps(amount)} {onward}, wrapping around,"
        case "orbit":
            return f"{does('moves', 'move')} {steps(amount, 'place')} {'clockwise' if amount > 0 else 'anticlockwise'}"
        case "slide":
            ways = ((amount, "right", "left"), (rest[0], "down", "up"))
            slides = " and ".join(f"{steps(n, 'place')} {on if n > 0 else back}" for n, on, back in ways if n)
            return f"{does('moves', 'move')} {slides}, wrapping around,"
        case "turn":
            return f"{does('turns', 'turn')} {turn(amount)}{' about the centre' * placed}"
        case "swap":
            return f"{category.name} exchange their {argument.trait}"
        case "mirror":
            return f"{does('is', 'are')} mirrored {_MIRRORS.get(amount, 'across a slanted line')}"
        case _:
            return f"the same {argument.members.removeprefix('the ')} come and go"
