"""Random outlines that have no everyday name, each inside the unit circle."""

import numpy as np

from autorel_observer.shapes import CURVE_CORNERS, Outline, arc, normalised, placed, polar, star


def random_shape(rng: np.random.Generator) -> Outline:
    """A closed outline: jagged, rounded, mirror-symmetric, wheel-like, spiky or bitten."""
    makers = (_jagged, _blob, _mirrored, _wheel, _many_pointed, _bitten)
    return normalised(makers[rng.integers(len(makers))](rng))


def random_stroke(rng: np.random.Generator) -> Outline:
    """An open path, to be drawn with `closed=False`: an arc, a wave, a zigzag or a walk on a grid."""
    match rng.integers(4):
        case 0:
            half = rng.uniform(40, 150)
            return normalised(arc(-half, half))
        case 1:
            xs = np.linspace(-1, 1, CURVE_CORNERS)
            return normalised(np.stack([xs, rng.uniform(0.2, 0.6) * np.sin(xs * rng.uniform(3, 9))], axis=1))
        case 2:
            corners = rng.integers(3, 7)
            heights = np.arange(corners) % 2 * rng.uniform(0.6, 1.8)
            return normalised(np.stack([np.linspace(-1, 1, corners), heights], axis=1))
        case _:
            stops = rng.permutation(9)[: rng.integers(4, 7)]
            return normalised(np.stack([stops % 3, stops // 3], axis=1))


def _jagged(rng: np.random.Generator) -> Outline:
    corners = rng.integers(6, 11)
    radii = rng.uniform(0.55, 1, corners)
    radii[rng.integers(corners)] = 0.25  # One deep notch keeps it from passing for a regular polygon.
    return polar(radii, (np.arange(corners) + rng.uniform(-0.35, 0.35, corners)) * 360 / corners)


def _blob(rng: np.random.Generator) -> Outline:
    angles = np.linspace(0, 360, CURVE_CORNERS, endpoint=False)
    waves = [rng.uniform(0.1, 0.25) * np.sin(np.radians(k * angles + rng.uniform(0, 360))) for k in (2, 3, 4)]
    return polar(1 + np.sum(waves, axis=0), angles)


def _mirrored(rng: np.random.Generator) -> Outline:
    half = _jagged(rng)
    half = half[half[:, 0] > 0.05]
    half = half[np.argsort(np.arctan2(half[:, 0], -half[:, 1]))]
    half = np.concatenate([polar(rng.uniform(0.2, 1), [8]), half, polar(rng.uniform(0.2, 1), [172])])
    return np.concatenate([half, placed(half[::-1], 0, 0, 1, mirrored=True)])


def _wheel(rng: np.random.Generator) -> Outline:
    blades = rng.integers(2, 7)
    radii = np.tile([1, rng.uniform(0.7, 1), rng.uniform(0.3, 0.5), rng.uniform(0.3, 0.6)], blades)
    return polar(radii, (np.arange(blades)[:, None] + np.sort(rng.uniform(0, 0.9, 4))).ravel() * 360 / blades)


def _many_pointed(rng: np.random.Generator) -> Outline:
    return star(int(rng.choice([7, 9, 10, 12, 16])), rng.uniform(0.5, 0.8))


def _bitten(rng: np.random.Generator) -> Outline:
    angles = np.linspace(0, 360, 2 * CURVE_CORNERS, endpoint=False)
    places = rng.choice([3, 4, 6])
    bites = rng.permutation(places)[: rng.integers(2, places + 1), None] * 360 / places
    nearness = 1 - (np.abs((angles - bites + 180) % 360 - 180).min(axis=0) / (rng.uniform(60, 110) / places)) ** 2
    return polar(1 - rng.uniform(0.25, 0.6) * np.sqrt(np.maximum(0, nearness)), angles)
