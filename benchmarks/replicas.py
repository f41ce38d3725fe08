"""Whether containers of the observer share the work fairly, and whether losing one loses a request."""

import subprocess

import typer

from autorel.client import DEFAULT_URL
from benchmarks.measuring import row, table
from benchmarks.stress import mixed
from benchmarks.traffic import ALIVE, SAME, Traffic

PUZZLES = 6
LEAST_SHARE = 0.7
"""Of an equal share."""


def main(containers: list[str], url: str = DEFAULT_URL, requests: int = 60, clients: int = 6) -> None:
    """Takes the ids of the running observers, and kills the first."""
    traffic = Traffic(url, mixed(PUZZLES, picture_share=1), clients)
    traffic.send(requests)
    shares = [_docker("logs", container).count('"path": "/observe"') for container in containers]
    with traffic.flowing():
        traffic.wait_for(clients)
        _docker("kill", containers[0])
        traffic.wait_for(requests)
    table(f"The observers took {shares} requests. Then one was killed under load.", "Reply", "Count", "Slowest, s")
    for outcome, count in traffic.outcomes.most_common():
        row(outcome, count, traffic.slowest_s[outcome])
    if min(shares) < LEAST_SHARE * sum(shares) / len(shares) or traffic.outcomes.keys() - {SAME, ALIVE}:
        raise typer.Exit(1)


def _docker(*arguments: str) -> str:
    return subprocess.check_output(["docker", *arguments], stderr=subprocess.STDOUT, text=True)


if __name__ == "__main__":
    typer.run(main)
