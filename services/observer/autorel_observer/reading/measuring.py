"""The one measurement of a region's geometry, whichever view found it. Lengths are pixels, and angles degrees."""

import cmath
import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer import masks
from autorel_observer.masks import Floats, Pixels, as_mask

RINGS, RAYS = 12, 120
"""Of a signature."""
WORKING_SIDE = 72
"""Smaller regions are enlarged to about this size, so that their edges are found between the pixels."""
HALVED = 100
MOST_SIDES = 10

_RADII = (np.arange(RINGS) + 0.5) / RINGS
_RAYS = -1j * np.exp(2j * np.pi * np.arange(RAYS) / RAYS)
"""Clockwise from straight up."""
_POLAR = np.ascontiguousarray(_RADII[:, None] * _RAYS, np.complex64)
_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
_TOWARDS = np.stack([_RAYS.real, _RAYS.imag]).astype(np.float32)


@dataclass(eq=False)
class Geometry:
    """Places are complex numbers, from the corner of the region's window."""

    centre: complex
    radius: float
    """Of the smallest circle around it."""
    mass: complex
    corner: complex
    extent: complex
    """With the corner, its box."""
    area: float
    reach: float
    """A radius that a whisker or a blunt corner hardly changes."""
    grain: float
    """Its reach, in the pixels that it was measured in, if those were larger."""
    signature: Floats
    """(RINGS, RAYS): the distance to its edge, negative inside, in shares of its reach, round its centre of mass."""
    sides: int | None
    """Of the regular polygon that its hull is, or 0 for a circle."""
    hull_area: float
    corners: int
    holes: int
    pieces: int
    direction: float | None
    """From its centre of mass to its centre: where its tip points."""
    opening: float | None
    """Where it falls short of its hull."""
    axis: float | None


def measured(share: Pixels, exact: bool = True) -> Geometry:
    """Of how much of each pixel is covered. Unless `exact`, a large region is halved."""
    zoom: float = max(1, min(6, round((WORKING_SIDE if exact else WORKING_SIDE / 2) / max(share.shape))))
    if not exact and min(share.shape) > 8 and max(share.shape) > HALVED:
        zoom, mask = 0.5, as_mask(cv2.resize(share, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) > 100)
    else:
        mask = as_mask(
            (cv2.resize(share, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC) if zoom > 1 else share) > 120
        )
    if not mask.any():
        zoom, mask = 1, as_mask(share == share.max())
    contours, tree = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    outer = [contour for contour, (*_, parent) in zip(contours, tree[0], strict=True) if parent < 0]
    hull = cv2.convexHull(np.concatenate(outer) if len(outer) > 1 else outer[0])
    moments, (centre, radius), (x, y, width, height) = (
        cv2.moments(mask, True),
        cv2.minEnclosingCircle(hull),
        cv2.boundingRect(hull),
    )
    size, middle, radius = moments["m00"], complex(*centre), radius + 0.5
    mass = complex(moments["m10"], moments["m01"]) / size
    gyration = math.sqrt((moments["mu20"] + moments["mu02"]) / size) + 0.2
    reach = 0.55 * min(radius + abs(middle - mass), 2.2 * gyration) + 0.88 * gyration
    stretch = complex(moments["mu02"] - moments["mu20"], -2 * moments["mu11"]) / (size * gyration**2)
    around = cv2.moments(hull)
    hull_area = around["m00"] + cv2.arcLength(hull, True) * 0.45 + 1
    longest = max(outer, key=len)
    return Geometry(
        centre=(middle + 0.5 + 0.5j) / zoom,
        radius=radius / zoom,
        mass=(mass + 0.5 + 0.5j) / zoom,
        corner=complex(x, y) / zoom,
        extent=complex(width, height) / zoom,
        area=size / zoom**2,
        reach=reach / zoom,
        grain=reach / max(1, zoom),
        signature=_signature(mask, mass, reach),
        sides=_sides(hull[:, 0].astype(np.float32), radius, zoom)
        if len(outer) == 1 and size > 0.68 * hull_area
        else None,
        hull_area=hull_area / zoom**2,
        corners=len(cv2.approxPolyDP(longest, max(1.4 * max(1, zoom), 0.03 * radius), True)),
        holes=sum(len(contour) > 3 and cv2.contourArea(contour) > 8 * zoom**2 for contour in contours)
        - sum(len(contour) > 3 and cv2.contourArea(contour) > 8 * zoom**2 for contour in outer),
        pieces=len(outer),
        direction=_bearing(middle - mass) if abs(middle - mass) > max(0.8 * max(1, zoom), 0.035 * radius) else None,
        opening=_opening(mask, hull, around, radius, zoom) if size < 0.985 * hull_area else None,
        axis=math.degrees(cmath.phase(stretch)) / 2 % 180 if abs(stretch) > 0.12 else None,
    )


def _signature(mask: Pixels, mass: complex, reach: float) -> Floats:
    margin = math.ceil(max(0, reach - min(mass.real, mass.imag, mask.shape[1] - mass.real, len(mask) - mass.imag))) + 2
    padded = cv2.copyMakeBorder(mask, margin, margin, margin, margin, cv2.BORDER_CONSTANT)
    away = cv2.distanceTransform(1 - padded + cv2.erode(padded, _CROSS), cv2.DIST_L2, 5)  # from its outermost pixels
    signed = cv2.subtract(0, away, away, padded) - 0.5  # type: ignore[call-overload]
    places = _POLAR * np.float32(reach) + np.complex64(mass + margin * (1 + 1j))
    sampled = cv2.remap(signed, places.view(np.float32).reshape(RINGS, RAYS, 2), None, cv2.INTER_LINEAR)
    return np.asarray(sampled / reach, np.float32)


def _sides(hull: NDArray[np.float32], radius: float, zoom: float) -> int | None:
    """By the harmonics of how far the hull reaches in each direction. A polygon has only the multiples of its own."""
    spectrum = np.abs(np.fft.rfft((hull @ _TOWARDS).max(axis=0)))
    waves = 2 * spectrum[2 : MOST_SIDES + 1] / max(spectrum[0], 1)
    orders = np.arange(2, MOST_SIDES + 1)
    sharpness = waves * (orders**2 - 1) / 2  # 1 for a sharp polygon
    noise = 0.4 * max(1, zoom) / radius  # corners that were put on whole pixels
    if waves[0] > 0.035 + noise:
        return None
    likely = [n for n in orders[1:].tolist() if sharpness[n - 2] > min(0.55, 0.1 * n) and waves[n - 2] > 0.5 * noise]
    if not likely:
        return 0 if waves.max() < 0.012 + noise else None
    best = max(likely, key=lambda order: waves[order - 2] * order)
    return int(best) if waves[1:][orders[1:] % best > 0].max() < 0.015 + noise / 2 else None


def _opening(mask: Pixels, hull: Floats, around: dict[str, float], radius: float, zoom: float) -> float | None:
    whole = cv2.fillConvexPoly(np.zeros_like(mask), hull, 1)
    lack = cv2.moments(
        cv2.erode(masks.without(whole, masks.filled(mask)), np.ones((math.ceil(zoom) + 1,) * 2, np.uint8)), True
    )
    if lack["m00"] < 3 * zoom**2 or not around["m00"]:
        return None
    away = complex(lack["m10"], lack["m01"]) / lack["m00"] - complex(around["m10"], around["m01"]) / around["m00"]
    return _bearing(away) if abs(away) > 0.12 * radius else None


def _bearing(vector: complex) -> float:
    return math.degrees(cmath.phase(vector * 1j)) % 360
