"""Every setting of every service. Each is read from the environment variable AUTOREL_<NAME>."""

from typing import Annotated, Literal

from loky import cpu_count
from pydantic import BeforeValidator, Field, HttpUrl, SecretStr, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from autorel_common.errors import AutorelError

MOST_WORKERS_UNASKED = 4
"""One for each core of a large machine would take gigabytes."""

Urls = Annotated[
    list[HttpUrl], NoDecode, BeforeValidator(lambda urls: urls.split(",") if isinstance(urls, str) else urls)
]
"""Of a stage's replicas, separated by commas. A name stands for all its addresses."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="AUTOREL_", env_ignore_empty=True)

    observer_url: Urls = Field([HttpUrl("http://127.0.0.1:8001")])
    encoder_url: Urls = Field([HttpUrl("http://127.0.0.1:8002")])
    reasoner_url: Urls = Field([HttpUrl("http://127.0.0.1:8003")])

    workers: int = Field(min(cpu_count(), MOST_WORKERS_UNASKED), ge=1)
    """How many puzzles a service works on at once."""
    stage_calls: int = Field(16, ge=1)
    """The same for a gateway whose stages are elsewhere, and which only waits for them."""
    queue: int = Field(64, ge=0)
    """How many more may wait their turn."""
    deadline_s: float = Field(20, gt=0)
    """The longest that a request waits for its turn, and the longest that it is worked on."""
    max_body_mb: int = Field(64, ge=1)
    max_memory_mb: int = Field(1024, ge=1)
    """The most that one puzzle may add to its worker's memory."""
    api_key: SecretStr | None = None
    """What a gateway's clients must send, if it is set."""
    log_level: Literal["debug", "info", "warning", "error"] = "info"


def read_settings() -> Settings:
    """The settings, or an error that names the variable at fault."""
    try:
        return Settings()
    except ValidationError as error:
        faults = [f"AUTOREL_{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors()]
        raise AutorelError(f"A setting is wrong. {'; '.join(faults)}.") from None
