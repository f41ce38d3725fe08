"""Give pieces the identities of parts: a family, a pose within it, and a form."""

from autorel_observer.parts.naming.parts import name_parts

__all__ = ["name_parts"]
