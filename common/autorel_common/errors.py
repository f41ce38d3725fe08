"""One tree of errors. Each carries its HTTP status, and a message that names the cause and the remedy."""


class AutorelError(Exception):
    """Anything that stops a puzzle from being answered."""

    status = 500
    title = "Internal error"


class TooLargeError(AutorelError):
    """The input is past a stated limit."""

    status = 413
    title = "Too large"


class NotAPictureError(AutorelError):
    """The bytes are in no picture format that the observer reads."""

    status = 415
    title = "Not a picture"


class UnreadableError(AutorelError):
    """The input is damaged or malformed."""

    status = 422
    title = "Unreadable input"


class NoPuzzleError(UnreadableError):
    """The picture opens, but no matrix with options was found in it."""

    title = "No puzzle found"
