"""Cut lines that meet and cross into the strokes that the panels have in common.

`following` takes one trace after another and runs it on as one of the `tracks`. The `survey` looks every panel up along
that, and `cutting` finds the strokes that describe what it saw most briefly.
"""

from autorel_observer.parts.lines.following import follow
from autorel_observer.parts.lines.survey import Survey

__all__ = ["Survey", "follow"]
