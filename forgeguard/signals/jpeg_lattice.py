"""Blocks that have left the first JPEG's quantisation lattice.

A JPEG save rounds each 8x8 block's DCT coefficients to multiples of a step. They stay near those multiples through a
lossless or finer save, except where the pixels were changed. The score is the log-likelihood ratio of "changed".
"""

import cv2
import numpy as np

from forgeguard.geometry import Array
from forgeguard.page import Page
from forgeguard.page.origin import CAPTURED, Origin
from forgeguard.signals import Measurement, Regions, ScoreMap

APPLIES_TO = CAPTURED | {Origin.DIGITAL}

_FREQUENCIES = [(down, across) for down in range(5) for across in range(5) if 0 < down + across <= 5]
_STEPS = np.arange(3, 48)
_LEAST_COHERENCE = 0.55
_STRAY_SHARE = 0.1  # of untouched coefficients that miss the lattice anyway
_HIGHEST_SCORE = 12


def measure(page: Page) -> Measurement:
    last = page.source.jpeg
    if page.source.made_of != "image" or (last and last.grid != (0, 0)) or min(page.grey.shape) < 64:
        return Regions()
    rows, columns = page.height // 8, page.width // 8
    grey = page.grey[: rows * 8, : columns * 8]
    spans = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((8, 8), np.uint8), anchor=(0, 0))[::8, ::8]
    busy = np.flatnonzero(spans > 8)
    blocks = grey.reshape(rows, 8, columns, 8)[busy // columns, :, busy % columns].reshape(-1, 64)
    coefficients = blocks.astype(np.float32) @ _dct_basis()
    # Clipping at black or white pushes a block off the lattice, the more so the more pixels it takes.
    clipping = np.digitize(np.count_nonzero((blocks == 255) | (blocks == 0), axis=1), (1, 6, 16, 28))
    ratios = np.zeros(rows * columns, np.float32)
    for values, frequency in zip(coefficients.T, _FREQUENCIES, strict=True):
        if step := _first_step(values[clipping <= 1], float(last.table[frequency]) if last else 1):
            ratios[busy] += _off_lattice(values, step, clipping)
    if not ratios.any():
        return Regions()
    pooled = cv2.boxFilter(np.clip(ratios, -4, 4).reshape(rows, columns), -1, (3, 3), normalize=False) / 2
    seen = "The rest of the page still carries the pattern of an earlier JPEG save; this spot has lost it."
    return ScoreMap(np.clip(pooled, 0, _HIGHEST_SCORE), 8, seen)


def _dct_basis() -> Array:
    cosines = cv2.dct(np.eye(8, dtype=np.float32), flags=cv2.DCT_ROWS)
    return np.column_stack([np.outer(cosines[:, down], cosines[:, across]).ravel() for down, across in _FREQUENCIES])


def _first_step(values: Array, last_step: float) -> int | None:
    """The coarsest step whose multiples the values crowd around, if it is clearly coarser than the last save's."""
    counts = np.bincount(np.abs(values).round().astype(int), minlength=300)[:300]
    sizes = np.arange(300)
    counted = counts * (sizes > _STEPS[:, None] / 2)
    totals = counted.sum(axis=1)
    coherence = (counted * np.cos(2 * np.pi * sizes / _STEPS[:, None])).sum(axis=1) / np.maximum(totals, 1)
    coherence[(totals < 40) | (1.7 * last_step > _STEPS)] = 0
    return int(_STEPS[coherence.argmax()]) if coherence.max() > _LEAST_COHERENCE else None


def _off_lattice(values: Array, step: int, clipping: Array) -> Array:
    nearness = np.cos(2 * np.pi * values / step)
    telling = np.abs(values) > step / 2
    coherence = np.bincount(clipping, nearness * telling, 5) / (np.bincount(clipping, telling, 5) + 10)
    coherence = np.clip(coherence, 0, 0.95)
    sharpness = coherence * (2 - coherence**2) / (1 - coherence**2)  # of a von Mises distribution
    on_lattice = np.exp(sharpness[clipping] * nearness) / np.i0(sharpness)[clipping]
    return -np.log((1 - _STRAY_SHARE) * on_lattice + _STRAY_SHARE) * telling
