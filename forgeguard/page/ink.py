"""Ink and its connected components, whatever the lighting."""

from dataclasses import dataclass

import cv2
import numpy as np

from forgeguard.geometry import Array
from forgeguard.page import Page

_PAPER_CELLS = 200  # along the page's mean side; the paper's shade is estimated this coarsely
_PALEST_INK = 215  # on paper scaled to 255


@dataclass(frozen=True)
class Ink:
    flat: Array  # uint8 grey with the paper scaled to 255
    mask: Array  # uint8, 1 on ink
    marks: Array  # (n, 4) x, y, w, h of the components that are sized like text
    text_height: float  # of a typical glyph, in pixels


def ink(page: Page) -> Ink:
    return find_ink(page.grey)


def paper_shade(grey: Array) -> Array:
    """The page's brightness with the text closed over."""
    rows, columns = grey.shape
    step = max(4, round((rows * columns) ** 0.5 / _PAPER_CELLS))
    small = cv2.resize(grey, (max(columns // step, 1), max(rows // step, 1)), interpolation=cv2.INTER_LINEAR)
    closed = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8))
    return cv2.resize(cv2.blur(closed, (3, 3)), (columns, rows), interpolation=cv2.INTER_LINEAR)


def find_ink(grey: Array) -> Ink:
    flat = cv2.divide(grey, cv2.max(paper_shade(grey), 48), scale=255)
    otsu, _ = cv2.threshold(flat[::2, ::2], 0, 1, cv2.THRESH_OTSU)
    # A little paler than Otsu's level, which breaks thermal and dot-matrix print into crumbs.
    _, mask = cv2.threshold(flat, min(otsu + 0.15 * (255 - otsu), _PALEST_INK), 1, cv2.THRESH_BINARY_INV)
    stats = _components(mask)
    text_height = _text_height(stats, min(grey.shape))
    width, height, area = stats[:, 2], stats[:, 3], stats[:, 4]
    is_speck = area < max(3, 0.008 * text_height**2)
    is_rule = (width > 3 * text_height) & (height < 0.45 * text_height)
    is_text = ~is_speck & ~is_rule & (height < 4 * text_height) & (width < 15 * text_height)
    return Ink(flat, mask, stats[is_text, :4], text_height)


def _components(mask: Array) -> Array:
    """Rows of x, y, w, h, area. Hairline breaks in a stroke are bridged first."""
    bridged = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((3, 1), np.uint8))
    count, labels = cv2.connectedComponents(bridged, connectivity=8)
    # From each row's runs of ink. OpenCV's own statistics visit the paper too, and take three times as long.
    bordered = cv2.copyMakeBorder(bridged, 0, 0, 1, 1, cv2.BORDER_CONSTANT, value=0)
    rows, columns = np.divmod(np.flatnonzero(bordered[:, 1:] != bordered[:, :-1]), mask.shape[1] + 1)
    rows, starts, ends = rows[::2], columns[::2], columns[1::2]
    owners = labels[rows, starts] - 1
    left, top, right, bottom = np.full((4, count - 1), [[mask.size], [mask.size], [0], [0]])
    np.minimum.at(left, owners, starts)
    np.minimum.at(top, owners, rows)
    np.maximum.at(right, owners, ends)
    np.maximum.at(bottom, owners, rows + 1)
    areas = np.bincount(owners, ends - starts, count - 1)
    return np.column_stack([left, top, right - left, bottom - top, areas]).astype(np.int32)


def _text_height(stats: Array, shorter_side: int) -> float:
    width, height = stats[:, 2], stats[:, 3]
    heights = np.sort(height[(height >= 5) & (height < max(shorter_side / 6, 60)) & (width < 8 * height)])
    if not len(heights):
        return 20.0
    # Weighted by height, so that dust and halftone dots do not outvote the letters.
    weight = np.cumsum(heights.astype(np.float64) ** 1.5)
    return float(heights[np.searchsorted(weight, weight[-1] / 2)])
