"""Crops of several requests share a pass of the network. It is meant for a GPU, and does the same on a CPU."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event

import numpy as np
import pytest
import torch

from autorel_common.pictures import Pictures
from autorel_observer import jobs
from autorel_observer.batching import Batcher, examine_together
from autorel_observer.figures import Examiner
from autorel_observer.figures.network import CROP, VIEWS
from autorel_observer.observer import Observer


def crops(count):
    return np.random.default_rng(count).integers(0, 256, (count, VIEWS, CROP, CROP), np.uint8)


def test_a_lone_request_goes_at_once_and_those_behind_it_go_together():
    examiner, passes, started, resume = Examiner(torch.device("cpu")), [], Event(), Event()

    def examine(batch):
        passes.append(len(batch))
        started.set()
        resume.wait(30)
        return examiner(batch)

    batcher = Batcher(examine)
    with ThreadPoolExecutor(4) as threads:
        replies = {1: threads.submit(batcher, crops(1))}
        assert started.wait(30)
        replies |= {count: threads.submit(batcher, crops(count)) for count in (2, 3, 4)}
        while batcher.waiting.qsize() < 3:
            time.sleep(0.01)
        resume.set()
    assert passes == [1, 9]
    for count, reply in replies.items():
        for together, alone in zip(reply.result(), examiner(crops(count)), strict=True):
            np.testing.assert_allclose(together, alone, atol=1e-4)


def test_a_failed_pass_reaches_its_request_and_the_next_one_runs():
    batcher = Batcher(Examiner(torch.device("cpu")))
    with pytest.raises(RuntimeError):
        batcher(crops(1)[:, :1])
    assert len(batcher(crops(2)).shape) == 2


def test_a_worker_that_shares_the_network_sees_what_an_observer_sees_alone(hosted, stages, sheet):
    pictures = Pictures(image=sheet.path.read_bytes())
    call = hosted(partial(Observer, examine=examine_together))
    assert call(jobs.observe, pictures) == stages.observe(pictures).model_dump_json()
