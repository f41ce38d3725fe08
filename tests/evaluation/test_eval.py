"""`autorel eval`, with real workers or a real gateway."""

import csv
import gzip
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from autorel import Client
from autorel.cli import app
from autorel_common.fingerprint import fingerprint
from autorel_lab.evaluation import find_items
from autorel_lab.evaluation.summary import wilson

OPERATORS = str(Path(__file__).parents[2] / "examples/operators")
AWKWARD = '=1+1 <script>"é\u2028'


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache" / "autorel"


@pytest.fixture
def puzzle(symbolic):
    return json.loads(symbolic.path.read_text())


def run_eval(*arguments):
    return CliRunner().invoke(app, ["eval", "--jobs=2", *map(str, arguments)], catch_exceptions=False)


def counts(summary):
    return [summary[name] for name in ("total", "right", "wrong", "undecided", "failed")]


def write_items(folder, items):
    (folder / "items.jsonl").write_text("".join(f"{json.dumps(item)}\n" for item in items))


def test_every_outcome_is_counted_and_reported(tmp_path, puzzle, symbolic, cache):
    twins = {**puzzle, "options": 2 * [puzzle["options"][symbolic.answer - 1]]}
    items = [
        {"id": 7.0, "group": "fair", "answer": float(symbolic.answer), "puzzle": puzzle, "note": "ignored"},
        {"id": AWKWARD, "group": "[unfair]", "answer": 1, "puzzle": puzzle},
        {"id": "twins", "group": "[unfair] ", "answer": 1, "puzzle": twins},
        {"id": "keyless", "puzzle": puzzle},
    ]
    lines = [*(json.dumps(item, ensure_ascii=False) for item in items), "", '{"puzzle": cut off', ""]
    (tmp_path / "items.jsonl").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    run = run_eval(tmp_path, "--out", tmp_path / "out")

    summary = json.loads((tmp_path / "out/summary.json").read_text())
    assert (run.exit_code, counts(summary)) == (0, [5, 1, 1, 1, 2])
    assert counts(summary["groups"]["[unfair]"]) == [2, 0, 1, 1, 0]
    assert "[unfair]" in run.stdout
    assert "line 6: The JSON is malformed" in run.stderr
    scores = json.loads((tmp_path / "out/items.json").read_bytes())
    assert [score["id"] for score in scores] == ["7", AWKWARD, "twins", "line 4", "line 6"]
    assert "must have `answer`" in scores[3]["error"]
    with (tmp_path / "out/items.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["outcome"] for row in rows] == ["right", "wrong", "undecided", "failed", "failed"]
    assert rows[1]["id"] == f"'{AWKWARD}"
    gallery = (tmp_path / "out/misses.html").read_text(encoding="utf-8")
    assert gallery.count("<section>") == 4
    assert "<script>" not in gallery
    assert list(cache.iterdir()) == []


def test_archives_as_their_authors_publish_them(tmp_path, easy_puzzle):
    panels = easy_puzzle.cell_pictures()[:-1] + easy_puzzle.option_pictures()
    image, key = np.stack([Image.fromarray(panel).convert("L") for panel in panels]), easy_puzzle.answer - 1
    for folder in ("first", "last"):
        (tmp_path / folder).mkdir()
    pickled = np.array([print], object)
    np.savez(tmp_path / "first/set_0_test.npz", image=image, target=key, structure=pickled)
    np.savez(tmp_path / "first/set_1_train.npz", image=image, target=key)
    np.savez(tmp_path / "last/set_test_0.npz", image=image.reshape(*image.shape[1:], 16), target=key)
    np.savez(tmp_path / "last/set_test_1.npz", image=image, target=(key + 1) % 8)
    np.savez(tmp_path / "last/set_test_2.npz", image=image, target=8)
    summary = json.loads(run_eval(tmp_path, "--json", "--split=test", "--jobs=1", "--out", tmp_path / "out").stdout)
    groups = {name: counts(tally) for name, tally in summary["groups"].items()}
    assert groups == {"first": [1, 1, 0, 0, 0], "last": [3, 1, 1, 0, 1]}
    assert (tmp_path / "out/misses.html").read_text().count("<img") == 1


def test_pictures_and_labels_on_a_gateway(tmp_path, standalone, sheet):
    shutil.copy(sheet.path, tmp_path / "sheet.png")
    items = [
        {"answer": sheet.answer, "label": label, "image": "sheet.png"} for label in (f" {sheet.label.lower()} ", "Z")
    ]
    (tmp_path / "items.jsonl.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, items)).encode()))
    arguments = (tmp_path, "--json", "--url", standalone.url)
    run = run_eval(*arguments)
    assert counts(json.loads(run.stdout)) == [2, 1, 1, 0, 0]
    assert "1 wrong only in the label" in run.stderr
    assert counts(json.loads(run_eval(*arguments, "--no-labels").stdout)) == [2, 2, 0, 0, 0]


def interrupted(cache, *arguments):
    """Presses Ctrl-C once a few items are done, and gives their results."""

    def journalled():
        lines = [line for file in cache.glob("*") for line in file.read_text().splitlines() if line.endswith("}")]
        return [line.partition(" ")[2] for line in lines]

    with subprocess.Popen([sys.executable, "-m", "autorel", *arguments, "--jobs=1"]) as process:
        while len(journalled()) < 5 and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
    assert process.returncode == 130
    return list(map(json.loads, journalled()))


def test_ctrl_c_loses_nothing_and_what_has_changed_is_done_again(tmp_path, puzzle, symbolic, cache):
    total, edited = 100, tmp_path / "edited.json"
    edited.write_text(json.dumps({**puzzle, "options": puzzle["options"][::-1]}))
    items = [{"image": "edited.json"}, {"image": "late.json"}, *(total - 2) * [{"puzzle": puzzle}]]
    write_items(tmp_path, [{"answer": "c", **item} for item in items])
    wrong, *before = interrupted(cache, "eval", tmp_path)
    assert wrong["outcome"] == "wrong"
    for path in (edited, tmp_path / "late.json"):
        path.write_text(json.dumps(puzzle))

    run = run_eval(tmp_path, "--json", "--out", tmp_path / "out")
    assert f"Resuming: {len(before)} of {total}" in run.stderr
    assert counts(json.loads(run.stdout)) == [total, total, 0, 0, 0]
    after = json.loads((tmp_path / "out/items.json").read_text())
    assert all(score in after for score in before)


def test_an_audit_resumes_too(tmp_path, puzzle, symbolic, cache, standalone):
    write_items(tmp_path, 60 * [{"answer": symbolic.answer, "puzzle": puzzle}])
    arguments = ["audit", str(tmp_path), "--out", str(tmp_path / "out"), "--url", standalone.url]
    done = interrupted(cache, *arguments)
    run = CliRunner().invoke(app, arguments)
    assert f"Resuming: {len(done)} of 60" in run.stderr
    assert "Clean: 60" in run.stdout


def test_scores_of_another_solver_are_not_resumed(tmp_path, puzzle, symbolic, cache):
    write_items(tmp_path, 60 * [{"answer": symbolic.answer, "puzzle": puzzle}])
    interrupted(cache, "eval", tmp_path)
    command = [sys.executable, "-m", "autorel", "eval", tmp_path, "--limit=5", "--jobs=1"]
    run = subprocess.run(command, env=os.environ | {"AUTOREL_OPERATORS_DIR": OPERATORS}, capture_output=True, text=True)
    assert (run.returncode, "Resuming" in run.stderr) == (0, False)


@pytest.mark.parametrize(
    ("setting", "place", "name"),
    [("WEIGHTS", "", "lines.safetensors"), ("PAPER_WEIGHTS", "mine", "mine"), ("OPERATORS_DIR", "", "more.lp")],
)
def test_the_fingerprint_follows_what_the_files_hold(tmp_path, monkeypatch, setting, place, name):
    monkeypatch.setenv(f"AUTOREL_{setting}", str(tmp_path / place))
    prints = []
    for text in "aba":
        (tmp_path / name).write_text(text)
        prints.append(fingerprint())
    assert prints[0] == prints[2] != prints[1]


def test_a_gateway_tells_the_fingerprint_of_each_stage(services):
    with Client(services["gateway"].url) as client:
        assert client.fingerprint() == 4 * fingerprint()


def test_no_cache_folder_is_needed(tmp_path, puzzle, symbolic, standalone):
    write_items(tmp_path, [{"answer": symbolic.answer, "puzzle": puzzle}])
    (tmp_path / "cache").write_text("no folder")
    assert counts(json.loads(run_eval(tmp_path, "--json", "--url", standalone.url).stdout)) == [1, 1, 0, 0, 0]


def test_an_item_may_be_one_puzzle_of_several(tmp_path, sheet, standalone):
    Image.open(sheet.path).save(tmp_path / "two.tif", save_all=True, append_images=[Image.open(sheet.path)])
    write_items(tmp_path, [{"answer": sheet.label, "image": "two.tif", "puzzle": number} for number in (2, None)])
    run = run_eval(tmp_path, "--json", "--url", standalone.url)
    assert counts(json.loads(run.stdout)) == [2, 1, 0, 0, 1]
    assert "holds 2 puzzles" in run.stderr


def test_an_item_that_hangs_its_worker_fails_alone(tmp_path, puzzle, symbolic, monkeypatch):
    monkeypatch.setenv("AUTOREL_DEADLINE_S", "2")
    os.mkfifo(tmp_path / "endless.png")
    hangs, fine = {"answer": 1, "image": "endless.png"}, {"answer": symbolic.answer, "puzzle": puzzle}
    write_items(tmp_path, [hangs, fine])
    assert counts(json.loads(run_eval(tmp_path, "--json", "--jobs=1").stdout)) == [2, 1, 0, 0, 1]


def test_an_absent_gateway_is_not_scored_as_misses(tmp_path, puzzle):
    write_items(tmp_path, [{"answer": 1, "puzzle": puzzle}])
    run = run_eval(tmp_path, "--url", "http://127.0.0.1:no-port")
    assert (run.exit_code, run.stdout) == (1, "")
    assert "cannot be reached" in run.stderr


def test_an_entry_can_take_its_files_along(tmp_path, sheet):
    shutil.copy(sheet.path, tmp_path / "sheet.png")
    write_items(tmp_path, [{"answer": 1, "image": "sheet.png"}])
    entry = find_items(tmp_path)[0].with_files()
    (tmp_path / "sheet.png").unlink()
    assert entry.read().load(entry.file)[0].image == sheet.path.read_bytes()


def test_a_split_is_not_ignored_for_a_list(tmp_path, puzzle):
    write_items(tmp_path, [{"answer": 1, "puzzle": puzzle}])
    assert "Leave out --split" in run_eval(tmp_path / "items.jsonl", "--split=test").stderr


def test_a_folder_without_items_says_what_is_expected(tmp_path):
    run = run_eval(tmp_path)
    assert run.exit_code == 1
    assert "no items.jsonl or .npz file" in run.stderr


@pytest.mark.parametrize(("text", "cause"), [('[{"answer": 1}]', "one JSON array"), ('{"puzzle": {}}', "just one of")])
def test_a_list_of_which_nothing_can_be_read_fails(tmp_path, text, cause):
    (tmp_path / "items.jsonl").write_text(text)
    run = run_eval(tmp_path)
    assert run.exit_code == 1
    assert cause in run.stderr


@pytest.mark.parametrize(("right", "total", "interval"), [(0, 10, (0, 0.2775)), (50, 100, (0.4038, 0.5962))])
def test_the_interval_is_wilsons(right, total, interval):
    assert wilson(right, total) == interval
