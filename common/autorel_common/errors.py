"""One tree of errors. Each carries its HTTP status, and a message that names the cause and the remedy."""

from typing import Any, Self

from autorel_common.terminal import printable


class AutorelError(Exception):
    """Anything that stops a puzzle from being answered."""

    status = 500
    title = "Internal error"
    fields: tuple[str, ...] = ()
    """Its attributes that go into a problem."""

    def __str__(self) -> str:
        return printable(super().__str__())

    def problem(self) -> dict[str, str | int]:
        """The error as RFC 9457 problem details."""
        return {
            "type": f"urn:autorel:{self.title.lower().replace(' ', '-')}",
            "title": self.title,
            "status": self.status,
            "detail": str(self),
            **{name: getattr(self, name) for name in self.fields},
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


class SeveralPuzzlesError(UnreadableError):
    """The file holds `puzzles` puzzles, and none was chosen."""

    title = "Several puzzles"
    fields = ("puzzles",)
    puzzles: int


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


def error_of(problem: dict[str, Any]) -> AutorelError:
    """The error behind a problem, so that it is the same on both sides of a connection."""
    kinds = [AutorelError]
    for kind in kinds:
        kinds.extend(kind.__subclasses__())
    error = next((kind for kind in kinds if kind.title == problem["title"]), AutorelError)(problem["detail"])
    vars(error).update({name: problem[name] for name in error.fields})
    return error
