"""Inked 16 px blocks whose DCTs are neighbours once sorted. The score is -log10(1 - cosine): 0.97 is 1.52."""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import fft

from forgeguard.geometry import Array
from forgeguard.page import Page
from forgeguard.page.ink import ink
from forgeguard.page.origin import CAPTURED
from forgeguard.signals import Regions
from forgeguard.signals._copies import LEAST_DISTANCE, copied_region, in_reading_order, moved_together
from forgeguard.signals._norms import Standouts

APPLIES_TO = CAPTURED

_SIDE, _STRIDE = 16, 8
_MOST_PAIRS = 5000
_SEEN = "These blocks of pixels repeat others on the page."


def measure(page: Page) -> Regions:
    if min(page.grey.shape) < _SIDE:
        return Regions()
    sums = cv2.boxFilter(page.view(ink).mask, cv2.CV_16U, (_SIDE, _SIDE), anchor=(0, 0), normalize=False)
    inked = sums[: 1 - _SIDE : _STRIDE, : 1 - _SIDE : _STRIDE]
    rows, columns = np.nonzero((inked > _SIDE) & (inked < _SIDE * (_SIDE - 1)))
    blocks = sliding_window_view(page.grey, (_SIDE, _SIDE))[rows * _STRIDE, columns * _STRIDE].astype(np.float32)
    if len(blocks) < 2:
        return Regions()
    vectors = _fingerprints(blocks)
    order = np.lexsort(np.round(vectors[:, :20] * 8).T[::-1])
    vectors, centres = vectors[order], np.column_stack([columns, rows])[order] * _STRIDE + _SIDE // 2
    nines = -np.log10(np.maximum(1 - np.einsum("ij,ij->i", vectors[:-1], vectors[1:]), 1e-4))
    sources, copies = in_reading_order(centres[:-1], centres[1:])
    apart = np.flatnonzero(np.hypot(*(copies - sources).T) > LEAST_DISTANCE)
    best = apart[np.argsort(-nines[apart])[:_MOST_PAIRS]]
    groups = [best[group] for group in moved_together(sources[best], copies[best], slack=1, least=3)]
    regions = [copied_region(sources[g], copies[g], _SIDE // 2, np.median(nines[g]), _SEEN) for g in groups]
    return Standouts(regions, nines[apart])


def _fingerprints(blocks: Array) -> Array:
    """Unit vectors, lowest frequencies first. With the mean left in, any two blocks of paper would match."""
    by_frequency = np.argsort(np.add.outer(np.arange(_SIDE), np.arange(_SIDE)).ravel(), kind="stable")
    vectors = fft.dctn(blocks, axes=(1, 2), norm="ortho").reshape(len(blocks), -1).take(by_frequency[1:], axis=1)
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6)
