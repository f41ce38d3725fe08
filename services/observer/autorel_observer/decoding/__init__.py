"""From a file's bytes to upright pixels on white."""

from autorel_observer.decoding.pages import decode, page_at

__all__ = ["decode", "page_at"]
