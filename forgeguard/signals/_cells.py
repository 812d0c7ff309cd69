"""A page cut into square cells."""

import cv2
import numpy as np

from forgeguard.geometry import Array
from forgeguard.page import Page
from forgeguard.page.background import background


def padded(image: Array, size: int) -> Array:
    """The image mirrored out to a whole number of cells."""
    return cv2.copyMakeBorder(image, 0, -image.shape[0] % size, 0, -image.shape[1] % size, cv2.BORDER_REFLECT)


def cells_of(image: Array, size: int) -> Array:
    """Shape (rows, columns, size, size)."""
    whole = padded(image, size)
    return whole.reshape(whole.shape[0] // size, size, -1, size).swapaxes(1, 2)


def cell_means(image: Array, size: int) -> Array:
    whole = padded(image, size).astype(np.float32, copy=False)
    return cv2.resize(whole, (whole.shape[1] // size, whole.shape[0] // size), interpolation=cv2.INTER_AREA)


def paper_share(page: Page, size: int) -> Array:
    return cell_means(page.view(background).is_paper, size)


def cell_histograms(levels: Array, size: int, bins: int, counted: Array | None = None) -> Array:
    """Shape (rows, columns, bins): each level's share of the cell's counted pixels."""
    if counted is not None:
        levels = np.where(counted, levels, np.uint16(bins))
    cells = cells_of(levels, size)
    first_bins = np.arange(cells.shape[1])[:, None, None] * (bins + 1)
    counts = np.array([np.bincount((row + first_bins).ravel(), minlength=len(row) * (bins + 1)) for row in cells])
    counts = counts.reshape(*cells.shape[:2], bins + 1)[..., :bins].astype(np.float32)
    return counts / np.maximum(counts.sum(axis=2, keepdims=True), 1)


def shortfall(values: Array, judged: Array, least: float) -> Array:
    """1 - value / the judged cells' median. NaN elsewhere, and everywhere if that median is under `least`."""
    if not judged.any() or (usual := np.median(values[judged])) < least:
        return np.full(values.shape, np.nan)
    return np.where(judged, np.maximum(1 - values / usual, 0), np.nan)
