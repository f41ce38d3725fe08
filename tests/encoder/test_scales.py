"""Measurements become the levels that were drawn."""

from random import Random

import pytest

from autorel_encoder.visual.scales import Scale, clusters, ranks, reconcile
from autorel_encoder.visual.steps import evenly_stepped


def offered(measurements, doubt):
    members = dict(enumerate(measurements))
    return [[scale.levels[m] for m in members] for scale in evenly_stepped([members], doubt, [list(members)])]


@pytest.mark.parametrize("seed", range(20))
def test_levels_are_found_when_some_are_skipped(seed):
    rng = Random(seed)
    origin, step = rng.uniform(0, 50), rng.uniform(15, 30)
    levels = [0, 1, *(rng.randrange(8) for _ in range(14))]
    assert offered([origin + step * level + rng.gauss(0, 0.3) for level in levels], 1)[0] == levels


@pytest.mark.parametrize("step", [2.3, 2.6, 3.4, 4.5])
def test_sizes_that_were_rounded_to_whole_pixels_keep_their_levels(step):
    assert list(range(6)) in offered([2 * int(10.5 + step * level) for level in range(6)], 0.55)


def test_jitter_is_one_level():
    assert offered([50.0, 50.4, 49.7, 50.2], 0.5) == [[0, 0, 0, 0]]


def test_ranks_ignore_the_distances():
    assert ranks({1: 10, 2: 100, 3: 10.5, 4: 20}, 1).levels == {1: 0, 3: 0, 4: 1, 2: 2}


def test_points_cluster_by_distance():
    values, centres = clusters({1: (9, 9), 2: (0, 0), 3: (1, 0), 4: (9, 8)}, 2)
    assert (values, centres) == ({2: 0, 3: 0, 1: 1, 4: 1}, [(0.5, 0), (9, 8.5)])


def test_the_objects_of_a_cell_are_put_on_a_level_that_all_could_have():
    scale = Scale({1: 0, 2: 1, 3: 2, 4: 2}, {2: [(0, 0.6)]})
    reconcile(scale, [[1, 2], [3, 4]], known={1, 2, 3, 4})
    assert scale.levels == {1: 0, 2: 0, 3: 2, 4: 2}


def test_no_cell_is_reconciled_if_one_clearly_mixes_levels():
    scale = Scale({1: 0, 2: 1, 3: 0, 4: 2}, {2: [(0, 0.6)]})
    reconcile(scale, [[1, 2], [3, 4]], known={1, 2, 3, 4})
    assert scale.levels == {1: 0, 2: 1, 3: 0, 4: 2}
