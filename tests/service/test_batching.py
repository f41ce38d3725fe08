"""Pictures of several requests share a pass of the network. It is meant for a GPU, and does the same on a CPU."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event

import numpy as np
import pytest

from autorel_common.pictures import Pictures
from autorel_observer import jobs
from autorel_observer.batching import BATCHES, Batcher, load_shared
from autorel_observer.observer import Observer


def pictures(count):
    return np.random.default_rng(count).integers(0, 256, (count, 4), np.uint8)


def passes_so_far():
    return BATCHES.collect()[0].samples[0].value


def test_a_lone_request_goes_at_once_and_those_behind_it_go_together():
    passes, started, resume = [], Event(), Event()

    def halve(batch):
        passes.append(len(batch))
        started.set()
        resume.wait(30)
        return batch / 2

    batcher = Batcher(halve)
    with ThreadPoolExecutor(4) as threads:
        replies = {1: threads.submit(batcher, pictures(1))}
        assert started.wait(30)
        replies |= {count: threads.submit(batcher, pictures(count)) for count in (2, 3, 4)}
        while batcher.waiting.qsize() < 3:
            time.sleep(0.01)
        resume.set()
    assert passes == [1, 9]
    for count, reply in replies.items():
        np.testing.assert_array_equal(reply.result(), pictures(count) / 2)


def test_a_failed_pass_reaches_its_request_and_the_next_one_runs():
    batcher = Batcher(lambda batch: batch @ np.eye(4))
    with pytest.raises(ValueError, match="mismatch"):
        batcher(pictures(1)[:, :1])
    np.testing.assert_array_equal(batcher(pictures(2)), pictures(2))


def test_a_worker_that_shares_the_network_sees_what_an_observer_sees_alone(hosted, stages, sheet):
    page = Pictures(image=sheet.path.read_bytes())
    call, before = hosted(partial(Observer, loader=load_shared)), passes_so_far()
    assert call(jobs.observe, page, "first") == stages.observe(page, "first").model_dump_json()
    assert passes_so_far() > before
