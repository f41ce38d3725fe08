"""The pool of workers, on this machine."""

from autorel_lab.pool import workers

DIES_ONCE, DIES_ALWAYS = "once", "always"
JOBS = f"""
import os, signal

def read(path):
    text = path.read_text()
    if text == "{DIES_ONCE}":
        path.write_text("survived")
    if text in ("{DIES_ONCE}", "{DIES_ALWAYS}"):
        os.kill(os.getpid(), signal.SIGKILL)
    return text
"""


def test_a_thing_fails_only_if_it_kills_two_workers(tmp_path, monkeypatch):
    (tmp_path / "deadly_jobs.py").write_text(JOBS)
    monkeypatch.syspath_prepend(tmp_path)
    from deadly_jobs import read

    paths = [tmp_path / str(number) for number in range(4)]
    for path, text in zip(paths, ["first", DIES_ONCE, DIES_ALWAYS, "last"], strict=True):
        path.write_text(text)
    with workers(2) as pool:
        results = list(pool.map(read, paths, "Reading", lambda _, error: error.title))
    assert results == ["first", "survived", "Stage failed", "last"]
