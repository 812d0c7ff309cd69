"""How each word is set: the weight, size and spacing of its type."""

from dataclasses import dataclass

import cv2
import numpy as np

from forgeguard.geometry import Array, Box
from forgeguard.page import Page
from forgeguard.page.ink import ink
from forgeguard.page.layout import Word, layout


@dataclass(frozen=True)
class Setting:
    word: Word
    stroke: float  # mean width, in pixels
    stroke_variance: float
    letter_gap: float  # median, in pixels


def stroke_widths(page: Page) -> Array:
    """The stroke's width at each pixel of its centre line, and 0 elsewhere."""
    depth = cv2.distanceTransform(page.view(ink).mask, cv2.DIST_L2, 3)
    is_ridge = (depth > 0) & (depth >= cv2.dilate(depth, np.ones((3, 3), np.uint8)))
    return np.where(is_ridge, 2 * np.minimum(depth, 1000) - 1, np.float32(0))


def settings(page: Page) -> list[Setting]:
    """For every word but a lone letter. Letters that touch, as in Devanagari, have no gap."""
    widths = page.view(stroke_widths)
    found = []
    for word in page.view(layout).words:
        ridge = widths[word.box.slices]
        if word.box.w > word.box.h and (ridge := ridge[ridge > 0]).size:
            stroke = mean_stroke(page.view(ink).mask[word.box.padded(1).slices])
            gap = float(np.median(gaps_between(word.glyphs))) if len(word.glyphs) > 1 else 0.0
            found.append(Setting(word, stroke, float(ridge.var()), gap))
    return found


def mean_stroke(mask: Array) -> float:
    """Twice the ink's area over its outline, which unlike a ridge is not limited to whole pixels."""
    outline = np.count_nonzero(np.diff(mask, axis=0)) + np.count_nonzero(np.diff(mask, axis=1))
    return 2 * int(np.count_nonzero(mask)) / max(int(outline), 1)


def gaps_between(boxes: tuple[Box, ...] | list[Box]) -> Array:
    return np.array([after.x - before.right for before, after in zip(boxes, boxes[1:], strict=False)], float)
