"""Every setting of every service. Each is read from the environment variable AUTOREL_<NAME>."""

import os
from typing import Literal

from pydantic import Field, HttpUrl, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from autorel_common.errors import AutorelError

MOST_WORKERS_UNASKED = 4
"""A worker that reads pictures holds PyTorch, so one for each core of a large machine would take gigabytes."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="AUTOREL_", env_ignore_empty=True)

    observer_url: HttpUrl = HttpUrl("http://127.0.0.1:8001")
    encoder_url: HttpUrl = HttpUrl("http://127.0.0.1:8002")
    reasoner_url: HttpUrl = HttpUrl("http://127.0.0.1:8003")

    workers: int = Field(min(os.cpu_count() or 1, MOST_WORKERS_UNASKED), ge=1)
    """How many puzzles a service works on at once."""
    stage_calls: int = Field(8, ge=1)
    """The same for a gateway whose stages are elsewhere, and which only waits for them."""
    queue: int = Field(64, ge=0)
    """How many more may wait their turn."""
    deadline_s: float = Field(20, gt=0)
    """The longest that a request waits for its turn, and the longest that it is worked on."""
    max_body_mb: int = Field(64, ge=1)
    log_level: Literal["debug", "info", "warning", "error"] = "info"


def read_settings() -> Settings:
    """The settings, or an error that names the variable at fault."""
    try:
        return Settings()
    except ValidationError as error:
        faults = [f"AUTOREL_{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors()]
        raise AutorelError(f"A setting is wrong. {'; '.join(faults)}.") from None
