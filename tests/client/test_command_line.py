"""The `autorel` command, but for `eval`."""

import json
import shutil
import subprocess
import sys

import pytest
from PIL import Image
from typer.testing import CliRunner

from autorel.cli import app


def autorel(*arguments, **options):
    return CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False, **options)


def lines_of(run):
    return [json.loads(line) for line in run.stdout.splitlines()]


@pytest.fixture
def ambiguous(symbolic, tmp_path):
    puzzle = json.loads(symbolic.path.read_text())
    puzzle["options"] = 2 * [puzzle["options"][symbolic.answer - 1]]
    (tmp_path / "ambiguous.json").write_text(json.dumps(puzzle))
    return tmp_path / "ambiguous.json"


def test_help_loads_nothing_heavy():
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "autorel", "--help"], capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "solve" in run.stdout
    assert "typer" in imported
    assert not imported & {"torch", "numpy", "PIL", "fastapi", "httpx", "clingo", "pydantic"}


def test_a_solve_ends_without_a_word_on_standard_error(symbolic):
    run = subprocess.run([sys.executable, "-m", "autorel", "solve", symbolic.path], capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")


def test_solve_says_why(sheet):
    run = autorel("solve", sheet.path)
    assert run.exit_code == 0
    assert f"The answer is option {sheet.answer}" in run.stdout
    assert "Rules:" in run.stdout
    assert autorel("solve", "--brief", sheet.path).stdout.splitlines() == run.stdout.splitlines()[:1]


@pytest.mark.parametrize("dash", [["-"], []])
def test_standard_input(sheet, dash):
    (reply,) = lines_of(autorel("solve", "--json", *dash, input=sheet.path.read_bytes()))
    assert reply["answer"]["index"] == sheet.answer


def test_a_tie_names_the_options(ambiguous):
    assert "Ambiguous: options 1 and 2 fit" in autorel("solve", ambiguous).stdout


def test_exit_codes_tell_solved_undecided_and_failed_apart(symbolic, ambiguous):
    assert autorel("solve", symbolic.path).exit_code == 0
    assert autorel("solve", symbolic.path, ambiguous).exit_code == 3
    assert autorel("solve", "absent.png", ambiguous).exit_code == 1
    assert autorel("solve", symbolic.path, "--include", "pixels").exit_code == 2


@pytest.mark.parametrize("remote", [False, True])
def test_a_bad_file_does_not_end_a_folder(request, symbolic, sheet, tmp_path, remote):
    (tmp_path / "deeper").mkdir()
    for name in ("a.png", "notes.txt", ".hidden.png"):
        (tmp_path / name).write_text("Dear reader,")
    shutil.copy(symbolic.path, tmp_path / "b.json")
    shutil.copy(sheet.path, tmp_path / "deeper" / "c.PNG")
    run = autorel(
        "solve", "--json", tmp_path, *(["--url", request.getfixturevalue("standalone").url] if remote else [])
    )
    assert [(line["file"], line["status"]) for line in lines_of(run)] == [
        (str(tmp_path / "a.png"), 415),
        (str(tmp_path / "b.json"), "solved"),
        (str(tmp_path / "deeper" / "c.PNG"), "solved"),
    ]
    assert run.exit_code == 1
    assert "2 solved, 1 failed, 0 undecided" in run.stderr


def test_cells_and_options_as_separate_files(easy_puzzle, tmp_path):
    paths = [tmp_path / f"{number}.png" for number in range(16)]
    for path, panel in zip(paths, easy_puzzle.cell_pictures()[:-1] + easy_puzzle.option_pictures(), strict=True):
        Image.fromarray(panel).save(path)
    (reply,) = lines_of(autorel("solve", "--json", *paths[:8], *(f"--option={path}" for path in paths[8:])))
    assert reply["answer"]["index"] == easy_puzzle.answer


def test_saved_pictures_overwrite_nothing_and_are_not_solved_again(sheet, tmp_path):
    for folder in ("one", "two"):
        (tmp_path / folder).mkdir()
        shutil.copy(sheet.path, tmp_path / folder / "same.png")
    for _ in range(2):
        assert len(lines_of(autorel("solve", "--json", tmp_path, "--save", tmp_path))) == 2
    assert sorted(path.name for path in tmp_path.glob("*.png")) == ["same.2.answer.png", "same.answer.png"]
    assert autorel("solve", tmp_path / "one/same.png", "--save", tmp_path / "one/same.png").exit_code == 2


def test_generate_writes_the_puzzles_that_were_asked_for(tmp_path):
    autorel("generate", "--count=2", "--out", tmp_path, "--family=latin-square", "--difficulty=1", "--options=3")
    items = [json.loads(line) for line in (tmp_path / "items.jsonl").read_text().splitlines()]
    assert [item["group"] for item in items] == 2 * ["latin-square"]
    assert [len(reply["options"]) for reply in lines_of(autorel("solve", "--json", tmp_path))] == [3, 3]


@pytest.mark.parametrize(
    ("arguments", "environment", "cause"),
    [
        (["generate", "--out", "unused", "--family", "fractal"], {}, "no family 'fractal'"),
        (["train", "--network", "giant"], {}, "no network 'giant'"),
        (["serve"], {"AUTOREL_WORKERS": "many"}, "AUTOREL_WORKERS"),
    ],
)
def test_a_mistake_gets_a_message(arguments, environment, cause):
    run = autorel(*arguments, env=environment)
    assert run.exit_code != 0
    assert cause in run.stderr
