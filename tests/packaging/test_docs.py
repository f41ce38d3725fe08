"""The examples in the docs run as written, against servers on other ports."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def examples(services, tmp_path, monkeypatch):
    """Reads a page's code blocks, in a copy of the folder that they run from."""
    monkeypatch.chdir(shutil.copytree(ROOT / "client/autorel/examples", tmp_path / "examples"))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "*")

    def blocks(page, language):
        text = (ROOT / "docs" / page).read_text(encoding="utf-8")
        for port, name in enumerate(["gateway", "observer", "encoder", "reasoner"], 8000):
            text = re.sub(rf"127\.0\.0\.1:{port}\b", services[name].url.removeprefix("http://"), text)
        found = re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
        assert found
        return found

    return blocks


def shell(script):
    return subprocess.check_output(["bash", "-e", "-o", "pipefail", "-c", script], text=True)


@pytest.mark.skipif(not shutil.which("curl"), reason="the examples use curl")
def test_every_curl_example_gets_an_answer(examples):
    for block in [*examples("api.md", "sh"), *examples("symbolic.md", "sh")]:
        assert set(re.findall(r'"status":("?\w+)', shell(block))) == {'"solved'}


def test_the_command_line_examples(examples):
    assert "The answer is option" in shell("".join(examples("command-line.md", "sh")))
    assert Path("answer.png").exists()
    assert Path("report/misses.html").exists()


def test_the_python_examples(examples):
    names = {}
    exec("".join(examples("python.md", "python")), names)
    assert [result.status for result in names["results"]] == ["solved", "solved"]


@pytest.mark.skipif(not shutil.which("curl"), reason="the examples use curl")
def test_the_audit_examples(examples, services):
    command_line, curl = examples("audit.md", "sh")
    remote = f"audit --url {services['gateway'].url} "  # spares loading PyTorch twice
    assert "Clean." in shell(command_line.replace("audit ", remote))
    assert Path("audit-report/audit.csv").exists()
    assert shell(curl).count('{"status":"clean"') == 2
    names = {}
    exec("".join(examples("audit.md", "python")), names)
    assert names["audit"].status == "flawed"


@pytest.mark.skipif(not shutil.which("curl"), reason="the examples use curl")
def test_the_readme(examples, services):
    command_line, curl = examples("../README.md", "sh")
    remote = re.sub(r"autorel (\w+) ", rf"autorel \1 --url {services['gateway'].url} ", command_line)
    said = shell(remote)
    [demo] = examples("../README.md", "console")
    reply = demo.partition("$ make demo\n")[2].splitlines()
    assert reply
    assert all(re.sub(r"0\.\d+\.$", "", line) in said for line in reply)  # the confidence varies with the processor
    assert '"status":"solved"' in shell(curl)
    names = {}
    exec("".join(examples("../README.md", "python")), names)
    assert names["result"].answer.label == "C"
