"""How options are named: in a sentence, and as a key."""

import re
from collections.abc import Iterable, Sequence
from string import ascii_uppercase

from autorel_common.errors import UnreadableError
from autorel_common.solution import Answer, Verdict

Key = int | str
"""A position in reading order from 1, or a capital letter."""


def option_name(option: Answer | Verdict) -> str:
    """Its position, with its printed label where that differs."""
    if option.label in (None, str(option.index)):
        return str(option.index)
    return f"{option.index} (labelled {option.label})"


def option_names(options: Iterable[Verdict]) -> str:
    """Such as "option 2" or "options 2, 3 and 5"."""
    *others, last = map(option_name, options)
    return f"options {', '.join(others)} and {last}" if others else f"option {last}"


def read_key(given: object) -> Key:
    """A key as someone wrote it, such as 3, "3" or "c"."""
    text = f"{given}".strip().upper()
    if position := re.fullmatch(r"0*([1-9][0-9]{0,8})(\.0*)?", text):
        return int(position[1])
    if re.fullmatch("[A-Z]", text):
        return text
    raise UnreadableError(f"The key is {text[:40]!r}. Give the right option's letter, or its position from 1.")


def key_position(key: Key, labels: Sequence[str | None]) -> int:
    """A letter is the option that has it printed beside it, or else counts in reading order from A."""
    if isinstance(key, int):
        return key
    printed = [position for position, label in enumerate(labels, 1) if (label or "").upper() == key]
    return printed[0] if len(printed) == 1 else ascii_uppercase.index(key) + 1
