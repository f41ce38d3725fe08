"""From a file's bytes to upright pixels on white. A picture without colour keeps one channel, a third of the work."""

from autorel_observer.sheet.decoding.pages import decode, page_at

__all__ = ["decode", "page_at"]
