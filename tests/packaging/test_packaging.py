"""What is built and pinned agrees with the source."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

from autorel_common.settings import Settings

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())


@pytest.fixture(scope="module")
def unpacked_wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def test_the_wheel_holds_every_file_of_every_package(unpacked_wheel):
    packages = [marker.parent for pattern in ("*/*/py.typed", "services/*/*/py.typed") for marker in ROOT.glob(pattern)]
    sources = {
        file.relative_to(package.parent)
        for package in packages
        for file in package.rglob("*.*")
        if "__pycache__" not in file.parts
    }
    assert {file.suffix for file in sources} >= {".safetensors", ".json", ".lp", ".png", ".typed"}
    assert [file for file in sources if not (unpacked_wheel / file).is_file()] == []


def test_the_wheel_solves_a_sheet_outside_the_checkout(unpacked_wheel, sheet, tmp_path):
    command = [sys.executable, "-m", "autorel", "solve", "--json", str(sheet.path)]
    output = subprocess.check_output(command, cwd=tmp_path, env={**os.environ, "PYTHONPATH": str(unpacked_wheel)})
    assert json.loads(output)["answer"]["index"] == sheet.answer


def test_every_dependency_is_pinned_within_its_range():
    lines = [line for file in ROOT.glob("requirements/*.txt") for line in file.read_text().splitlines()]
    pins = {
        pin.name: next(iter(pin.specifier)).version for pin in (Requirement(line) for line in lines if "==" in line)
    }
    for dependency in map(Requirement, PROJECT["project"]["dependencies"]):
        assert pins[dependency.name] in dependency.specifier, dependency


@pytest.mark.parametrize("page", ["docker-compose.yml", "docs/deployment.md"])
def test_every_setting_is_passed_on_and_documented(page):
    text = (ROOT / page).read_text()
    assert [name for name in Settings.model_fields if f"AUTOREL_{name.upper()}" not in text] == []
