"""Runs one node of a cluster."""

from contextlib import nullcontext

from loky import cpu_count

from autorel_common.errors import AutorelError
from autorel_lab.cluster.guards import THIS_MACHINE, guarded, place_of


def run_node(host: str, port: int, join: str | None, jobs: int | None) -> None:
    """The head at `host` and `port`, or a node that joins one. Ctrl-C or SIGTERM ends it and its workers."""
    if join and place_of(join).hostname in THIS_MACHINE:
        raise AutorelError("No node can join on loopback. Start the head with --host ADDRESS, and join that address.")
    head = ["--head", f"--node-ip-address={host}", f"--port={port}", "--include-dashboard=false"]
    with guarded(join or host, is_head=not join):
        from ray.scripts.scripts import start

        from autorel_lab.cluster.host import reaching

        arguments = [*([f"--address={join}"] if join else head), f"--num-cpus={jobs or cpu_count()}", "--block"]
        with reaching(join) if join else nullcontext():
            start.main(arguments)
