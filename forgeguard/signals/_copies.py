"""Matched pairs of places, gathered into copied regions."""

import numpy as np
from sklearn.cluster import DBSCAN

from forgeguard.geometry import Array, Box
from forgeguard.signals import Region

LEAST_DISTANCE = 30  # pixels between a place and its match


def in_reading_order(a: Array, b: Array) -> tuple[Array, Array]:
    """Sources and copies. A match has no direction, so the later place on the page is called the copy."""
    is_reversed = ((b - a) @ (1, 8) < 0)[:, None]
    return np.where(is_reversed, b, a), np.where(is_reversed, a, b)


def moved_together(sources: Array, copies: Array, slack: float, least: int) -> list[Array]:
    """The indices of each group of `least` or more nearby pairs whose offsets agree to within `slack` pixels."""
    if not len(sources):
        return []
    labels = DBSCAN(eps=1, min_samples=least).fit_predict(np.hstack([copies / 40, (copies - sources) / slack]))
    return [np.flatnonzero(labels == label) for label in range(labels.max() + 1)]


def copied_region(sources: Array, copies: Array, reach: int, score: float, seen: str) -> Region:
    source, copy = (Box.from_edges(*(at.min(axis=0) - reach), *(at.max(axis=0) + reach)) for at in (sources, copies))
    return Region(copy, float(score), seen, source=source)
