"""Solve matrix-reasoning puzzles and say why.

>>> import autorel
>>> print(autorel.solve("puzzle.png"))
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING

from autorel_common import __version__
from autorel_common.errors import AutorelError

IMPORTED_IN = os.getpid()
"""Any other process that has this module was forked."""

if TYPE_CHECKING:
    from autorel.audit_result import AuditResult
    from autorel.client import AsyncClient, Client
    from autorel.local import audit, solve
    from autorel.result import Result
    from autorel_common.pictures import Pictures
    from autorel_common.puzzle import Puzzle
else:
    # Imported on first use, so that the command line starts at once.
    _HOMES = {
        "AsyncClient": "autorel.client",
        "AuditResult": "autorel.audit_result",
        "Client": "autorel.client",
        "Pictures": "autorel_common.pictures",
        "Puzzle": "autorel_common.puzzle",
        "Result": "autorel.result",
        "audit": "autorel.local",
        "solve": "autorel.local",
    }

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'autorel' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)

    def __dir__():
        return __all__


__all__ = [
    "AsyncClient",
    "AuditResult",
    "AutorelError",
    "Client",
    "Pictures",
    "Puzzle",
    "Result",
    "__version__",
    "audit",
    "solve",
]
