"""`autorel serve` and `autorel demo`."""

import math
import signal
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

import typer

from autorel.cli.shared import errors_in_a_line

Service = Literal["gateway", "observer", "encoder", "reasoner"]
PORTS = {"gateway": 8000, "observer": 8001, "encoder": 8002, "reasoner": 8003}
DRAWING_FACTORIES = {
    None: "autorel_lab.serving:create_standalone_app",
    "observer": "autorel_lab.serving:create_observer_app",
}
"""The arrangements that also draw the page's pictures."""
EXAMPLE = Path(__file__).parent.parent / "examples" / "combination.png"


def serve(
    service: Annotated[Service | None, typer.Argument(help="Run this service alone.")] = None,
    host: Annotated[str, typer.Option(help="The address to listen on; 0.0.0.0 is every network.")] = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="8000; for the three stages 8001, 8002 and 8003.")
    ] = None,
) -> None:
    """Serve the HTTP API, with all three stages on this machine."""
    from autorel_common.hosting.environment import start_loading
    from autorel_common.settings import read_settings
    from autorel_gateway.local import STAGE_MODULES

    with errors_in_a_line():
        settings = read_settings()
    if service is None:
        start_loading(STAGE_MODULES)  # on another core, while this process loads the web server
    import uvicorn

    factory = DRAWING_FACTORIES.get(service, f"autorel_{service}.app:create_app")
    # uvicorn raises the signal again once the requests in flight are done; an ordinary exit removes temporary files.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    drain_s = math.ceil(2 * settings.deadline_s) + 2  # for a request to wait its turn and finish, and for no slower one
    port = port or PORTS[service or "gateway"]
    uvicorn.run(factory, factory=True, host=host, port=port, timeout_graceful_shutdown=drain_s)


def demo() -> None:
    """Solve a bundled puzzle through the four services."""
    from autorel.client import Client
    from autorel.servers import four_services

    typer.echo("Starting the observer, the encoder, the reasoner and the gateway...")
    with (
        errors_in_a_line(),
        TemporaryDirectory() as logs,
        four_services(Path(logs)) as servers,
        Client(servers["gateway"].url) as client,
    ):
        result = client.solve(EXAMPLE)
    timings = ", ".join(f"{stage} {ms:.0f} ms" for stage, ms in result.timings_ms.items())
    typer.echo(f"\n{EXAMPLE}\n{result}\nTime: {timings}")
