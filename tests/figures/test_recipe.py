"""The figure network's training data, and that the shipped weights have learnt it."""

import numpy as np
import torch

from autorel_lab.training.figures import RECIPE
from autorel_observer.weights import load_weights


def test_one_seed_draws_the_same_samples():
    first, second = (RECIPE.draw(np.random.default_rng(1), 20) for _ in range(2))
    assert all(np.array_equal(first[key], second[key]) for key in first)


def test_the_shipped_network_reads_fresh_drawings():
    network = load_weights(RECIPE.build(), RECIPE.name, torch.device("cpu"))
    samples = RECIPE.draw(np.random.default_rng(2), 300)
    measures = RECIPE.assess(network, {key: torch.from_numpy(array) for key, array in samples.items()})
    assert measures["shape"] > 0.96
    assert measures["fill"] > 0.96
    assert measures["line"] > 0.92
