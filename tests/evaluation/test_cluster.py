"""`autorel cluster` and `--ray`, as the manual has them: on loopback, and on a network that leads nowhere."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import psutil
import pytest

from autorel_lab.cluster.guards import guarded

pytest.importorskip("ray")

ITEMS = 60
TWO_NODES = """
ip link set lo up; ip address add 192.0.2.1/24 dev lo; ip route add default dev lo src 192.0.2.1
trap 'kill $nodes; wait' EXIT
for options in "--host 192.0.2.1" "--join 192.0.2.1:6379"; do
    $0 -u -m autorel cluster --jobs 1 $options > log & nodes="$! $nodes"
    until grep -q -e --block log; do kill -0 $!; sleep 0.1; done; rm log
done
$0 -m autorel generate --count 2 --out made --ray 192.0.2.1:6379
$0 -c 'from autorel_lab.pool import workers
with workers(ray="192.0.2.1:6379"): import ray; print(len(ray.nodes()), "nodes")'
"""


@pytest.fixture(scope="module")
def trap():
    """A proxy, which gets whatever Ray would send to another host over HTTP. Its address, and those requests."""
    caught = []

    class Handler(BaseHTTPRequestHandler):
        def log_error(self, *_):  # it knows no method, so every request is an error
            caught.append(self.requestline)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", caught
        server.shutdown()


@pytest.fixture(scope="module")
def environment(trap):
    """Of a new user, with none of Ray's settings. Ray is not started unless the guards are seen to be there."""
    with guarded("127.0.0.1", is_head=False):
        assert_guarded(os.environ)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:  # short, since Ray puts sockets in it
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("RAY_")}
        proxies = {"http_proxy": trap[0], "https_proxy": trap[0], "no_proxy": "127.0.0.1,localhost"}
        yield inherited | proxies | {"HOME": home, "XDG_CACHE_HOME": home, "RAY_TMPDIR": home}


def assert_guarded(environment):
    assert Path(environment["HOME"], "ray_bootstrap_config.yaml").read_text() == "{}"
    assert (environment["RAY_USAGE_STATS_REPORT_URL"], environment["RAY_USAGE_STATS_ENABLED"]) == ("", "0")
    assert environment["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] == "0"


@pytest.fixture(scope="module")
def cluster(environment):
    """Its process and its address. It runs in another folder than the commands, so their paths mean nothing to it."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-u", "-m", "autorel", "cluster", f"--port={port}"]
    with subprocess.Popen(command, env=environment, cwd=environment["HOME"], stdout=subprocess.PIPE) as head:
        try:
            assert any(b"--block" in line for line in head.stdout)
            yield psutil.Process(head.pid), f"127.0.0.1:{port}"
        finally:
            children = psutil.Process(head.pid).children()
            head.terminate()
            head.communicate()
    assert not [each for each in psutil.wait_procs(children, 3)[1] if each.status() != psutil.STATUS_ZOMBIE]


@pytest.fixture
def autorel(environment, tmp_path):
    def start(*words, **settings):
        return subprocess.Popen([sys.executable, "-m", "autorel", *words], env=environment | settings, cwd=tmp_path)

    return start


def scores(report):
    return [score | {"ms": None} for score in json.loads((report / "items.json").read_text())]


def test_eval_equals_a_local_run_though_a_worker_is_killed(cluster, autorel, tmp_path, symbolic):
    head, address = cluster
    puzzle = json.loads(symbolic.path.read_text())
    items = [{"answer": number % 4 + 1, "puzzle": puzzle} for number in range(ITEMS)]
    items += [{"answer": symbolic.answer, "puzzle": {"grid": []}}]
    (tmp_path / "items.jsonl").write_text("\n".join(map(json.dumps, items)))
    assert autorel("eval", ".", "--out=here", "--jobs=1").wait() == 0

    with autorel("eval", ".", "--out=there", f"--ray={address}") as run:
        while not (busy := [each for each in head.children(recursive=True) if _is_working(each)]):
            assert run.poll() is None
            time.sleep(0.02)
        busy[0].kill()
    assert run.returncode == 0
    assert scores(tmp_path / "there") == scores(tmp_path / "here")


def test_generate_writes_the_same_files(cluster, autorel, tmp_path):
    for folder, options in {"here": [], "there": [f"--ray={cluster[1]}"], "own": ["--ray=local"]}.items():
        assert autorel("generate", "--count=4", "--varied", f"--out={folder}", *options).wait() == 0
    here, *others = ({f.relative_to(top): f.read_bytes() for f in top.rglob("*.*")} for top in tmp_path.iterdir())
    assert len(here) == 7
    assert others == [here, here]


def test_the_token_is_private_and_is_demanded(cluster, environment, autorel, capfd):
    assert Path(environment["HOME"], ".ray/auth_token").stat().st_mode & 0o777 == 0o600
    assert autorel("generate", "--out=.", f"--ray={cluster[1]}", RAY_AUTH_TOKEN="guess").wait() == 1
    assert "have its token" in capfd.readouterr().err


def test_ray_has_called_nobody(cluster, trap):
    (reporter,) = (each for each in cluster[0].children() if "dashboard.py" in " ".join(each.cmdline()))
    assert_guarded(reporter.environ())
    assert trap[1] == []


def test_a_node_joins_the_head(environment, tmp_path):
    """In a network namespace, since a node that is not on loopback looks up its route to a public address."""
    if not (shutil.which("ip") and shutil.which("unshare")) or subprocess.call(["unshare", "-rn", "true"]):
        pytest.skip("this needs iproute2 and user namespaces")
    command = ["unshare", "-rn", "sh", "-ec", TWO_NODES, sys.executable]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as sockets:
        said = subprocess.check_output(command, env=environment | {"RAY_TMPDIR": sockets}, cwd=tmp_path, timeout=200)
    assert b"Wrote 2" in said
    assert b"2 nodes" in said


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
