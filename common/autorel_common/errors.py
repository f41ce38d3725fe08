"""One tree of errors. Each carries its HTTP status, and a message that names the cause and the remedy."""

from typing import Self


class AutorelError(Exception):
    """Anything that stops a puzzle from being answered."""

    status = 500
    title = "Internal error"

    def problem(self) -> dict[str, str | int]:
        """The error as RFC 9457 problem details."""
        return {
            "type": f"urn:autorel:{self.title.lower().replace(' ', '-')}",
            "title": self.title,
            "status": self.status,
            "detail": str(self),
        }


class UnauthorizedError(AutorelError):
    """The gateway wants an API key, and got none or another."""

    status = 401
    title = "Unauthorized"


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


class StageError(AutorelError):
    """A stage crashed, or its reply made no sense."""

    status = 502
    title = "Stage failed"

    @classmethod
    def crashed(cls, stage: str) -> Self:
        return cls(f"The {stage} hit a bug on this puzzle. Please report it, with the puzzle and the traceback.")


class UnavailableError(AutorelError):
    """A service cannot be reached, or is not ready. The same request may succeed later."""

    status = 503
    title = "Unavailable"


class BusyError(UnavailableError):
    """A service has as many requests waiting as it accepts."""

    title = "Busy"


class DeadlineError(AutorelError):
    """A stage took longer than its deadline."""

    status = 504
    title = "Deadline passed"

    @classmethod
    def overran(cls, stage: str, deadline_s: float) -> Self:
        return cls(f"The {stage} took over {deadline_s:g} s. Send a smaller puzzle, or raise AUTOREL_DEADLINE_S.")

    @classmethod
    def silent(cls, service: str) -> Self:
        return cls(f"The {service} did not answer in time. Try again, or restart it.")


def error_titled(title: str) -> type[AutorelError]:
    """The class behind a problem's title, so that an error is the same on both sides of a connection."""
    kinds = [AutorelError]
    for kind in kinds:
        if kind.title == title:
            return kind
        kinds.extend(kind.__subclasses__())
    return AutorelError
