"""What the observer service has its workers do. Both sides import this, so it loads neither FastAPI nor PyTorch."""

from typing import TYPE_CHECKING

from autorel_common.observation import Look
from autorel_common.pictures import Pictures

if TYPE_CHECKING:
    from autorel_observer.observer import Observer

PRELOAD = ("autorel_observer.warmup",)


def start() -> "Observer":
    from autorel_observer.warmup import warm_observer

    return warm_observer()


def device(observer: "Observer") -> str:
    return observer.device.type


def observe(observer: "Observer", pictures: Pictures, look: Look) -> str:
    return observer.observe(pictures, look).model_dump_json()
