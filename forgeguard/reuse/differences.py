"""Where two aligned sketches differ in content, and not merely in contrast, sharpness or compression."""

from dataclasses import dataclass

import cv2
import numpy as np

from forgeguard.geometry import Array, Box
from forgeguard.results import Category
from forgeguard.reuse.align import robust_step, tones
from forgeguard.reuse.fingerprint import GLYPH

_FAINT = 0.15  # differences are measured against the nearby ink's darkness plus this
_OVER_NOISE = 6.0  # times the 90th percentile of the differences
_LOWEST_LIMIT = 0.08  # between two clean copies a subtler change shows than between two rough ones
_GRAIN = (0.025, 0.055)  # the least difference that counts anywhere, on smooth paper and on rough
_EXTENT = 0.6  # a change reaches as far as this share of the limit
_ABSENT = 0.3  # less ink than this share of the other page's is none


@dataclass(frozen=True)
class Change:
    category: Category  # overwritten, inserted or erased
    box: Box
    strength: float  # times the limit


def changes(ink: Array, other_ink: Array, shared: Array, highest_limit: float = 0.15) -> list[Change]:
    """What `ink` has that differs from `other_ink`, top to bottom, in the sketch's pixels."""
    nearby = cv2.dilate(np.maximum(ink, other_ink), np.ones((5, 5), np.uint8))
    inked = np.flatnonzero(shared & (nearby > _FAINT))
    if len(inked) < GLYPH**2:
        return []
    expected = _toned_like(ink, other_ink, inked[:: len(inked) // 4000 + 1])
    difference, contrast = np.abs(ink - expected) * shared, np.maximum(nearby, 0) + _FAINT
    noise = np.percentile(difference.ravel()[inked] / contrast.ravel()[inked], 90)
    on_paper = difference[::3, ::3][(shared & (nearby <= _FAINT))[::3, ::3]]
    grain = np.clip(_OVER_NOISE * np.percentile(on_paper, 90) if len(on_paper) else 0, *_GRAIN)
    strength = difference / np.maximum(np.clip(_OVER_NOISE * noise, _LOWEST_LIMIT, highest_limit) * contrast, grain)
    differs = strength > _EXTENT
    _, places, stats, _ = cv2.connectedComponentsWithStats(
        cv2.dilate(differs.astype(np.uint8), np.ones((1, 2 * int(GLYPH) + 1), np.uint8))
    )
    found = []
    for place in np.unique(places[strength > 1]):
        around = Box(*stats[place, :4].tolist())
        mask = differs[around.slices] & (places[around.slices] == place)
        box = Box(*cv2.boundingRect(mask.astype(np.uint8))).moved(around.x, around.y)
        category = _category(float(ink[box.slices].sum()), float(expected[box.slices].sum()))
        found.append(Change(category, box, float(strength[box.slices].max())))
    return found


def _toned_like(ink: Array, other_ink: Array, sample: Array) -> Array:
    layers = tones(other_ink)
    design, weights = np.stack([layer.ravel()[sample] for layer in layers], axis=1), np.ones(len(sample))
    for _ in range(3):
        mix, _, weights = robust_step(design, ink.ravel()[sample], weights)
    return np.tensordot(mix.astype(np.float32), layers, 1)


def _category(now: float, before: float) -> Category:
    if before < _ABSENT * now:
        return Category.T3
    return Category.T4 if now < _ABSENT * before else Category.T2
