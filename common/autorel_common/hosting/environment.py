"""How worker processes are started, and the settings of their libraries."""

import os
import sys
from collections.abc import Sequence
from multiprocessing import forkserver

START_METHOD = "forkserver" if sys.platform == "linux" else "spawn"
"""Forked workers share one copy of the libraries, and a replacement does not wait for them to load."""
ENVIRONMENT = {
    # The workers fill the cores; the libraries' own threads would only fight over them.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OPENCV_FOR_THREADS_NUM": "1",
    "GLIBC_TUNABLES": ":".join(
        [
            # Freed memory is kept up to these sizes, so that each puzzle does not fault its pages in afresh.
            f"glibc.malloc.mmap_threshold={32 << 20}",
            f"glibc.malloc.trim_threshold={64 << 20}",
            # Small blocks are merged as they are freed. Merging all of clingo's at once took milliseconds a solve.
            "glibc.malloc.mxfast=0",
            # The heap grows in huge pages where Linux allows it, which takes a twentieth off a solve.
            "glibc.malloc.hugetlb=1",
            f"glibc.malloc.top_pad={4 << 20}",
        ]
    ),
}


def start_loading(modules: Sequence[str]) -> None:
    """Starts the process that workers are forked from, and returns while it imports. Only the first call counts."""
    tune_environment()
    if START_METHOD == "forkserver":
        forkserver.set_forkserver_preload([f"{__package__}.inside", *modules])
        forkserver.ensure_running()


def tune_environment() -> None:
    """For the libraries and processes that start from now on. What the user has set stays."""
    os.environ.update({**ENVIRONMENT, **os.environ})
