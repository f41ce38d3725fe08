"""No command loses a file that is not its own, or passes one over in silence."""

import json
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from autorel.cli import app
from autorel_common.outputs import Outputs
from autorel_lab.evaluation import find_items

WRITERS = {
    "generate --count=1 --difficulty=1 --out=out": ("out/items.jsonl", "--seed=1"),
    "solve puzzle.json --debug=out/found.png": ("out/found.png", "--puzzle=1"),
    "eval . --out=out --url={url}": ("out/summary.json", "--mode=count"),
    "audit puzzle.json --key=C --out=out": ("out/audit.html", "--puzzle=1"),
    "train --network=glyphs --effort=0 --out=out": ("out/glyphs.safetensors", "--seed=1"),
    "reproduce --atoms=0 --pictures=0 --ablations=0 --guesses=0 --no-train --out=out": ("out/report.md", "--seed=1"),
}
"""Each command, with a file that it writes and an option that makes it another command."""


def autorel(command):
    return CliRunner().invoke(app, command.split(), catch_exceptions=False)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(autouse=True)
def here(tmp_path, symbolic, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    folder = tmp_path / "here"
    (folder / "out").mkdir(parents=True)
    monkeypatch.chdir(folder)
    shutil.copy(symbolic.path, "puzzle.json")
    (folder / "items.jsonl").write_text(json.dumps({"image": "puzzle.json", "answer": symbolic.answer}))
    return folder


@pytest.mark.parametrize("command", WRITERS)
def test_a_command_replaces_only_what_the_same_command_wrote(here, standalone, command):
    name, other = WRITERS[command]
    command = command.format(url=standalone.url)

    def assert_refused(command):
        before, run = contents(here), autorel(command)
        assert (run.exit_code, run.stdout) == (1, "")
        assert f"{name} exists" in run.stderr
        assert contents(here) == before

    (here / name).write_text("mine")
    assert_refused(command)
    assert autorel(f"{command} --force").exit_code == 0
    assert (here / name).read_bytes() != b"mine"
    assert autorel(command).exit_code == 0
    assert_refused(f"{command} {other}")
    with (here / name).open("ab") as file:
        file.write(b"my remarks")
    assert_refused(command)


def test_a_generated_folder_holds_just_the_sheets_of_its_list(here):
    def assert_listed(count):
        listed = {json.loads(line)["image"] for line in (here / "out/items.jsonl").read_text().splitlines()}
        assert ({path.name for path in here.glob("out/*.png")}, len(listed)) == (listed, count)

    command = "generate --difficulty=1 --out=out"
    for options, exit_code, count in [("2", 0, 2), ("3", 0, 3), ("1", 1, 3), ("2 --seed=7 --force", 0, 2)]:
        assert autorel(f"{command} --count={options}").exit_code == exit_code
        assert_listed(count)


def test_reproduce_leaves_other_folders_alone(here):
    (here / "out/unfinished").mkdir()
    (here / "out/unfinished/thesis.md").write_text("mine")
    assert autorel(f"{list(WRITERS)[-1]} --restart").exit_code == 0
    assert (here / "out/unfinished/thesis.md").read_text() == "mine"


def test_a_saved_picture_never_takes_the_place_of_a_puzzle_or_of_another(here, sheet, standalone):
    for name in ("a/q.png", "b/q.png", "b/q.2.png"):
        (here / name).parent.mkdir(exist_ok=True)
        shutil.copy(sheet.path, name)
    solve, before = f"solve --url={standalone.url}", contents(here)
    assert autorel(f"{solve} --save a/q.png b/q.png").exit_code == 1
    assert autorel(f"{solve} a/q.png --option b/q.png --save b/q.png --force").exit_code == 2
    assert contents(here) == before
    assert autorel(f"{solve} a b --save out").exit_code == 0
    assert len(list(here.glob("out/*.png"))) == 3
    assert "out/q.answer.png exists" in autorel(f"{solve} b/q.png --save out").stderr


def test_a_folder_that_cannot_be_written_to_is_found_before_the_work():
    run = autorel("audit . --out=puzzle.json/report --url=http://127.0.0.1:no-port")
    assert "Cannot write to puzzle.json/report" in run.stderr


def test_a_failed_write_leaves_the_earlier_file_whole(here):
    outputs = Outputs(here / "out")
    outputs.write("command", "report.txt", "whole")
    before = contents(here)
    with pytest.raises(KeyboardInterrupt), outputs.writing("command", "report.txt") as draft:
        draft.write_text("ha")
        raise KeyboardInterrupt
    assert contents(here) == before


def test_a_folder_is_read_through_links_and_by_content(here, tmp_path, sheet, standalone):
    (tmp_path / "elsewhere").mkdir()
    Image.open(sheet.path).save(tmp_path / "elsewhere/scan.jfif", "JPEG", quality=95)
    (here / "linked").symlink_to(tmp_path / "elsewhere")
    (here / "loop").symlink_to(here)
    (here / "gone.png").symlink_to(tmp_path / "gone")
    (here / "notes.txt").write_text("See [1].")
    os.mkfifo(here / "pipe.png")
    shutil.copy("puzzle.json", "unnamed")
    run = autorel(f"solve . --json --url={standalone.url}")
    statuses = {line["file"]: line["status"] for line in map(json.loads, run.stdout.splitlines())}
    assert statuses == {"gone.png": 422, "linked/scan.jfif": "solved", "puzzle.json": "solved", "unnamed": "solved"}
    assert "Skipped 4: items.jsonl, loop, notes.txt, pipe.png\n" in run.stderr


def test_archives_are_found_through_links_and_no_further_than_the_limit(here, tmp_path, capsys):
    (here / "out/b").symlink_to(tmp_path / "elsewhere")
    for folder in (here / "out/a", tmp_path / "elsewhere"):
        folder.mkdir()
        with (folder / "item").open("wb") as file:
            np.savez(file, image=[0])
    (tmp_path / "elsewhere/about.xml").write_text("<about/>")
    assert [entry.place for entry in find_items(here / "out", limit=1)] == ["a/item"]
    assert capsys.readouterr().err == ""
    assert [entry.place for entry in find_items(here / "out")] == ["a/item", "b/item"]
    assert "about.xml" in capsys.readouterr().err


def test_no_escape_code_reaches_the_terminal(here, standalone):
    code = "\x1b]0;t\x07\x9b31m"
    text = (here / "puzzle.json").read_text().replace('"size"', json.dumps(code))
    (here / f"out/{code}.json").write_text(text)
    (here / f"out/{code}bad.json").write_text(json.dumps({code: 1}))
    (here / f"out/{code}.txt").write_text("")
    items = [{"id": code, "group": code, "answer": 1, "image": f"out/{code}{end}.json"} for end in ("", "bad", "none")]
    (here / "items.jsonl").write_text("\n".join(map(json.dumps, items)))
    for command in ("solve out", f"audit out/{code}.json --key=1", "audit .", "eval .", "eval . --json"):
        run = CliRunner().invoke(app, [*command.split(), "--url", standalone.url], color=True)
        assert "\\u001b]0;t" in run.output.replace("\n", "")
        assert not set(run.output) & set("\x1b\x07\x9b")


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="no affinity on this system")
def test_workers_are_as_many_as_the_cores_that_are_allowed():
    script = (
        "import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]);"
        "from autorel_lab import pool; print(pool.CORES, pool.read_settings().workers)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["1", "1"]
