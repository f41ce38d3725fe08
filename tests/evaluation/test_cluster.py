"""`--ray`, on a real cluster of two nodes on loopback."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import pytest

pytest.importorskip("ray")

ITEMS = 60
CLUSTER = """
import sys
from ray.cluster_utils import Cluster

cluster = Cluster(enable_token_auth=False)
cluster.add_node(include_dashboard=False, no_monitor=True)
cluster.add_node()
print(cluster.address, flush=True)
sys.stdin.read()
cluster.shutdown()
"""


@pytest.fixture(scope="module")
def environment():
    """Keeps Ray to this machine.

    Even with usage reporting off, it posts a note that it is off, and without a cluster's configuration in the home
    folder it asks the cloud providers' metadata addresses where it runs.
    """
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:  # short, since Ray puts sockets in it
        (Path(home) / "ray_bootstrap_config.yaml").write_text("{}")
        yield os.environ | {
            "HOME": home,
            "XDG_CACHE_HOME": home,
            "RAY_TMPDIR": home,
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_USAGE_STATS_REPORT_URL": "",
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # on any system, this makes every address loopback
            "RAY_AUTH_MODE": "disabled",
        }


@pytest.fixture(scope="module")
def cluster(environment):
    """Its process and its address. It runs in another folder than the commands, so their paths mean nothing to it."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", CLUSTER], env=environment, cwd=environment["HOME"], **pipes) as nodes:
        yield psutil.Process(nodes.pid), nodes.stdout.readline().strip()


@pytest.fixture
def autorel(environment, tmp_path):
    return lambda *words: subprocess.Popen([sys.executable, "-m", "autorel", *words], env=environment, cwd=tmp_path)


def scores(report):
    return [score | {"ms": None} for score in json.loads((report / "items.json").read_text())]


def test_eval_equals_a_local_run_though_a_worker_is_killed(cluster, autorel, tmp_path, symbolic):
    nodes, address = cluster
    puzzle = json.loads(symbolic.path.read_text())
    items = [{"answer": number % 4 + 1, "puzzle": puzzle} for number in range(ITEMS)]
    items += [{"answer": symbolic.answer, "puzzle": {"grid": []}}]
    (tmp_path / "items.jsonl").write_text("\n".join(map(json.dumps, items)))
    assert autorel("eval", ".", "--out=here", "--jobs=1").wait() == 0

    with autorel("eval", ".", "--out=there", f"--ray={address}") as run:
        while not (busy := [each for each in nodes.children(recursive=True) if _is_working(each)]):
            assert run.poll() is None
            time.sleep(0.02)
        busy[0].kill()
    assert run.returncode == 0
    assert scores(tmp_path / "there") == scores(tmp_path / "here")


def test_generate_writes_the_same_files(cluster, autorel, tmp_path):
    for folder, options in {"here": [], "there": [f"--ray={cluster[1]}"]}.items():
        assert autorel("generate", "--count=4", "--varied", f"--out={folder}", *options).wait() == 0
    here, there = ({f.relative_to(top): f.read_bytes() for f in top.rglob("*.*")} for top in tmp_path.iterdir())
    assert len(here) == 6
    assert here == there


def test_a_wrong_address_is_refused(autorel, capfd):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert autorel("generate", "--out=.", f"--ray=127.0.0.1:{deaf.getsockname()[1]}").wait() == 1
    assert "cannot be reached" in capfd.readouterr().err


def _is_working(process):
    try:
        return process.cmdline()[0].startswith("ray::_work")
    except (psutil.Error, IndexError):
        return False
