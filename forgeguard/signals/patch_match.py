"""PatchMatch on 8 px patches, clustered by DBSCAN. The score is the match's PSNR: an L2 distance of 12 is 44.6 dB."""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import fft
from scipy.spatial import KDTree

from forgeguard.geometry import Array
from forgeguard.page import Page
from forgeguard.page.origin import CAPTURED
from forgeguard.signals import Regions
from forgeguard.signals._copies import LEAST_DISTANCE, copied_region, in_reading_order, moved_together
from forgeguard.signals._norms import Standouts

APPLIES_TO = CAPTURED

_SIDE = 8
_MOST_PATCHES = 12000
_SEEN = "These small patches are near-duplicates of others on the page."


def measure(page: Page) -> Regions:
    if min(page.grey.shape) < 2 * _SIDE:
        return Regions()
    windows = sliding_window_view(page.grey, (_SIDE, _SIDE))
    corners = cv2.goodFeaturesToTrack(page.grey[:-_SIDE, :-_SIDE], _MOST_PATCHES, 0.02, 3)
    if corners is None or len(corners) < 8:
        return Regions()
    places = np.maximum(corners.reshape(-1, 2).astype(int) - _SIDE // 2, 0)
    matches, distances = _nearest_patches(windows, places)
    decibels = 20 * np.log10(255 * _SIDE / np.clip(distances, 2, 255 * _SIDE))
    sources, copies = in_reading_order(places + _SIDE // 2, matches + _SIDE // 2)
    best = np.flatnonzero(decibels > 30)
    groups = [best[group] for group in moved_together(sources[best], copies[best], slack=1, least=6)]
    return Standouts(
        [copied_region(sources[g], copies[g], _SIDE // 2, np.median(decibels[g]), _SEEN) for g in groups], decibels
    )


def _nearest_patches(windows: Array, places: Array) -> tuple[Array, Array]:
    """Each patch's best match and its distance. A k-d tree seeds the search: random seeds miss a small copy."""
    patches = windows[places[:, 1], places[:, 0]].astype(np.float32)
    matches, distances = places.copy(), np.full(len(places), np.inf)

    def consider(candidates: Array) -> None:
        candidates = np.clip(candidates, 0, (windows.shape[1] - 1, windows.shape[0] - 1))
        distance = np.linalg.norm(patches - windows[candidates[:, 1], candidates[:, 0]], axis=(1, 2))
        better = (distance < distances) & (np.hypot(*(candidates - places).T) > LEAST_DISTANCE)
        matches[better], distances[better] = candidates[better], distance[better]

    outlines = fft.dctn(patches, axes=(1, 2))[:, :3, :3].reshape(len(places), -1)
    for alike in KDTree(outlines).query(outlines, k=3, eps=1)[1].T:
        consider(places[alike])
    neighbours = KDTree(places).query(places, k=5)[1].T[1:]
    chance = np.random.default_rng(0)
    for radius in (4, 2, 1):
        for neighbour in neighbours:
            consider(places + (matches - places)[neighbour])
        consider(matches + chance.integers(-radius, radius + 1, matches.shape))
    return matches, distances
