"""The environment in which Ray wants a token, and contacts nothing but its own nodes."""

import os
import secrets
import site
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import SplitResult, urlsplit

from autorel_common.errors import AutorelError

THIS_MACHINE = ("local", "localhost", "127.0.0.1", "::1")


@contextmanager
def guarded(address: str, is_head: bool) -> Iterator[None]:
    """For this process and those that it starts. A head makes a token if there is none.

    A head asks the cloud providers' metadata addresses where it runs, unless its home holds a cluster's configuration.
    With usage reports off it still posts a note that they are, unless it has no address to post to.
    """
    if not find_spec("ray"):
        raise AutorelError("Ray is not installed. Install autorel with its extra: pip install '.[ray]'.")
    before = dict(os.environ)
    with TemporaryDirectory(prefix="autorel-") as home:
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        os.environ.update(
            _token(is_head),
            PYTHONUSERBASE=site.getuserbase(),  # packages that are installed in the real home
            HOME=home,
            USERPROFILE=home,
            RAY_USAGE_STATS_ENABLED="0",
            RAY_USAGE_STATS_REPORT_URL="",
            # On any system, 0 makes every address loopback.
            RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0" if place_of(address).hostname in THIS_MACHINE else "1",
        )
        try:
            yield
        finally:
            os.environ.clear()
            os.environ.update(before)


def place_of(address: str) -> SplitResult:
    return urlsplit(address if "://" in address else f"//{address}")


def _token(is_head: bool) -> dict[str, str]:
    """Ray looks for it in the home folder, which is about to change."""
    if os.environ.keys() & {"RAY_AUTH_TOKEN", "RAY_AUTH_TOKEN_PATH"}:
        return {}
    path = Path.home() / ".ray" / "auth_token"
    if is_head and not path.exists():
        path.parent.mkdir(exist_ok=True)
        path.touch(0o600)
        path.write_text(secrets.token_hex())
    return {"RAY_AUTH_TOKEN_PATH": str(path)} if path.exists() else {}
