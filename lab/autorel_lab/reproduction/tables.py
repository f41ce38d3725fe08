"""Tables of results, which are written as Markdown and as JSON and are plotted."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self


@dataclass(frozen=True)
class Share:
    """So many right of so many."""

    right: int
    total: int

    @classmethod
    def of(cls, outcomes: Iterable[bool]) -> Self:
        listed = list(outcomes)
        return cls(sum(listed), len(listed))

    def __add__(self, other: "Share") -> "Share":
        return Share(self.right + other.right, self.total + other.total)

    def __float__(self) -> float:
        return self.right / self.total if self.total else math.nan

    def __str__(self) -> str:
        return f"{float(self):.2%} ({self.total - self.right:,} of {self.total:,} missed)" if self.total else ""


class Rate(float):
    """A share whose counts are not known, such as a published one."""

    def __str__(self) -> str:
        return f"{self:.2%}"


class Loss(float):
    def __str__(self) -> str:
        return f"{self:.2g}"


@dataclass(frozen=True)
class Beside:
    """Our figure, with the paper's."""

    ours: float | None
    paper: float

    def __str__(self) -> str:
        return f"{'none' if self.ours is None else self.ours} ({self.paper})"


Entry = Share | Beside | float | str | None


@dataclass(frozen=True)
class Table:
    key: str
    """Its name in the JSON."""
    title: str
    note: str
    columns: tuple[str, ...]
    """The first is that of the rows' names."""
    rows: dict[str, list[Entry]]

    def markdown(self) -> str:
        lines = [self.columns, ["---"] * len(self.columns)]
        lines += [[name, *("" if each is None else str(each) for each in row)] for name, row in self.rows.items()]
        return f"## {self.title}\n\n{self.note}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)

    def json(self) -> dict[str, Any]:
        """For `json.dumps`, with `default=vars`."""
        rows = {name: dict(zip(self.columns[1:], row, strict=True)) for name, row in self.rows.items()}
        return {"title": self.title, "note": self.note, "rows": rows}
