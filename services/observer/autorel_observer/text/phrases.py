"""What a text option means, in spite of misread letters."""

from difflib import get_close_matches

NONE_FITS = (
    *("none", "none of these", "none of them", "none of the above", "none of the options", "none of the answers"),
    *("none is correct", "none fits", "neither", "neither of these", "nothing fits", "not shown", "not listed"),
    *("no answer is correct", "no option is correct", "no correct answer", "no right answer", "no solution"),
    *("no option fits", "no answer fits", "no figure fits", "no match", "there is no correct answer"),
    *("the correct answer is not shown", "the answer is not here", "correct answer not given"),
)
OTHER_REPLIES = (
    *("i don't know", "i do not know", "don't know", "i am not sure", "not sure", "no idea", "i have no idea"),
    *("cannot tell", "no opinion", "all of these", "all of the above", "one of these", "some of these", "skip"),
    *("more than one is correct", "all answers are correct", "every answer is correct", "next", "done"),
)
MIN_LIKENESS = 0.72
"""One wrong letter in four is forgiven."""


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


_REPLIES = {_letters(reply): reply for reply in (*OTHER_REPLIES, *NONE_FITS)}


def closest_reply(text: str) -> str | None:
    """The common reply that `text` is a reading of, if any."""
    letters = _letters(text)
    matches = [letters] if letters in _REPLIES else get_close_matches(letters, _REPLIES, 1, MIN_LIKENESS)
    return _REPLIES[matches[0]] if matches else None


def says_none(text: str) -> bool:
    """Whether `text` says that no other option fits, as opposed to anything else, such as "I don't know"."""
    return _letters(text).startswith("noneof") or closest_reply(text) in NONE_FITS
