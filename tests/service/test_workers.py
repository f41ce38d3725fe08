"""Real worker processes, given jobs that misbehave."""

import operator
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import psutil
import pytest

from autorel_common.documents import load_json
from autorel_common.errors import DeadlineError, NoPuzzleError, StageError, TooLargeError, UnreadableError
from autorel_common.hosting.worker import YOUTH_GROWTH_MB, YOUTH_JOBS

PID = "__import__('os').getpid()"


@pytest.fixture
def workers(request, hosted):
    """Each worker's stage is `eval`, so a job is a Python expression."""
    return partial(hosted(partial(eval, "eval", {}), **getattr(request, "param", {})), operator.call)


def test_a_worker_is_another_process_and_is_kept(workers):
    assert workers(PID) == workers(PID) != os.getpid()


def test_our_errors_cross_as_they_are(workers):
    before = workers(PID)
    with pytest.raises(NoPuzzleError, match="nothing here"):
        workers("exec('from autorel_common.errors import *; raise NoPuzzleError(\"nothing here\")')")
    assert workers(PID) == before


def test_a_stage_that_cannot_be_made_says_why(hosted):
    with pytest.raises(UnreadableError, match="JSON is malformed"):
        hosted(partial(load_json, b"{"))


def test_a_bug_names_the_stage_and_keeps_its_traceback(workers):
    with pytest.raises(StageError, match="The stage hit a bug") as caught:
        workers("1 / 0")
    assert "ZeroDivisionError" in caught.value.__notes__[0]


def test_the_stage_that_overruns_is_named_where_a_worker_holds_several(hosted):
    work = "__import__('autorel_common').hosting.inside.entering('reasoner') or __import__('time').sleep(9)"
    with pytest.raises(DeadlineError, match="The reasoner took over"):
        hosted(partial(eval, "eval", {}), deadline_s=0.2)(operator.call, work)


def test_a_worker_that_dies_at_work_is_replaced(workers):
    before = workers(PID)
    with pytest.raises(StageError, match="died"):
        workers("__import__('os')._exit(1)")
    assert workers(PID) != before


def test_a_worker_that_dies_idle_costs_no_request(workers):
    before = workers(PID)
    os.kill(before, signal.SIGKILL)
    with suppress(psutil.NoSuchProcess):
        psutil.Process(before).wait(30)
    assert workers(PID) != before


def leak(megabytes):
    return f"len(vars(__import__('sys')).setdefault('leak', b'x' * ({megabytes} << 20))) >> 20"


def test_a_worker_that_swells_answers_and_is_replaced(workers):
    before = workers(PID)
    assert workers(leak(YOUTH_GROWTH_MB + 10)) == YOUTH_GROWTH_MB + 10
    assert workers(PID) != before
    assert not psutil.pid_exists(before)


def test_a_little_growth_is_forgiven_only_in_youth(workers):
    before = workers(PID)
    workers(leak(YOUTH_GROWTH_MB - 100))
    pids = [workers(PID) for _ in range(YOUTH_JOBS)]
    assert pids[0] == before != pids[-1]


@pytest.mark.parametrize("workers", [{"max_memory_mb": 20}], indirect=True)
def test_a_job_past_the_memory_ceiling_is_killed(workers):
    with pytest.raises(TooLargeError, match="The stage needed over 20 MB"):
        workers(f"{leak(50)}, __import__('time').sleep(600)")
    assert workers("6 * 7") == 42


@pytest.mark.parametrize("workers", [{"deadline_s": 1}], indirect=True)
def test_a_frozen_worker_is_replaced_even_if_the_job_never_reaches_it(workers):
    before = workers(PID)
    os.kill(before, signal.SIGSTOP)
    with pytest.raises(DeadlineError):
        workers("1" + " " * 10_000_000)
    assert workers(PID) != before


def test_a_job_can_have_a_call_made_in_the_parent(workers):
    in_parent = "__import__('sys').modules['autorel_common.hosting.inside'].in_parent"
    assert workers(f"{in_parent}(__import__('os').getpid)") == os.getpid()
    with pytest.raises(StageError, match="hit a bug"):
        workers(f"{in_parent}(divmod, 1, 0)")


@pytest.mark.parametrize("workers", [{"workers": 2, "deadline_s": 1}], indirect=True)
def test_an_overrun_is_killed_and_harms_no_other_job(workers):
    with ThreadPoolExecutor() as threads:
        endless = threads.submit(workers, "__import__('time').sleep(600)")
        assert workers("6 * 7") == 42
        with pytest.raises(DeadlineError, match="The stage took over 1 s"):
            endless.result()
    assert workers("6 * 7") == 42
