"""Text for a terminal, which a name in a puzzle or of a file must not be able to command."""

import re
import sys

COMMANDS = re.compile(r"[\0-\b\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
"""Control codes but for tabs and new lines, marks that reorder text, and bytes of a file's name that are no text."""


def printable(text: str) -> str:
    """Spells them out as JSON does, so that JSON stays the same document."""
    return COMMANDS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def say(text: object) -> None:
    """Prints a result."""
    print(printable(str(text)), flush=True)


def remark(text: object) -> None:
    """Prints on standard error."""
    print(printable(str(text)), file=sys.stderr, flush=True)
