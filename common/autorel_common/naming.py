"""How options are named in a sentence."""

from collections.abc import Iterable

from autorel_common.solution import Answer, Verdict


def option_name(option: Answer | Verdict) -> str:
    """Its position, with its printed label where that differs."""
    if option.label in (None, str(option.index)):
        return str(option.index)
    return f"{option.index} (labelled {option.label})"


def option_names(options: Iterable[Verdict]) -> str:
    """Such as "option 2" or "options 2, 3 and 5"."""
    *others, last = map(option_name, options)
    return f"options {', '.join(others)} and {last}" if others else f"option {last}"
