"""Print on a sheet: labels, the question mark, and options that are words."""

from autorel_observer.text.reader import TextReader

__all__ = ["TextReader"]
