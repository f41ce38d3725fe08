"""The reply as Python callers get it."""

from autorel.wording import describe
from autorel_common.solution import Reply
from autorel_gateway.pipeline import absent_extras


class Result(Reply):
    """The reply of `/solve`. Printing it gives the answer and why."""

    def to_json(self) -> str:
        """Just what the gateway would send."""
        return self.model_dump_json(exclude=absent_extras(self))

    def __str__(self) -> str:
        return describe(self)
