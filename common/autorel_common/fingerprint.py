"""Tells one solver from another, so that results of two are never mixed."""

import os
from hashlib import file_digest, sha256
from importlib.util import find_spec
from pathlib import Path

FINGERPRINT_HEADER = "x-autorel-fingerprint"
"""On the reply of `/readyz`."""
PACKAGES = ("autorel_common", "autorel_observer", "autorel_encoder", "autorel_reasoner", "autorel_gateway")
SETTINGS = ("AUTOREL_WEIGHTS", "AUTOREL_PAPER_WEIGHTS", "AUTOREL_OPERATORS_DIR")
SUFFIXES = (".py", ".lp", ".safetensors", ".json")


def fingerprint() -> str:
    """A digest of the code, the weights and the operators that this process would solve with."""
    packages = [Path(spec.origin).parent for name in PACKAGES if (spec := find_spec(name)) and spec.origin]
    chosen = [Path(os.environ[name]) for name in SETTINGS if os.environ.get(name)]
    files = [file for package in packages for file in sorted(package.rglob("*"))]
    files += [file for folder in chosen for file in sorted(folder.glob("*"))]
    digest = sha256()
    for path in filter(Path.is_file, [*(file for file in files if file.suffix in SUFFIXES), *chosen]):
        with path.open("rb") as content:
            digest.update(file_digest(content, "sha256").digest())
    return digest.hexdigest()[:24]
