"""Whether a page may have Devanagari on it, told from the headline that joins the letters of each word."""

import cv2
import numpy as np

from forgeguard.geometry import Array, Box
from forgeguard.page import Page
from forgeguard.page.clean import skew
from forgeguard.page.ink import ink

_JOINED = 0.2  # of the marks; where so many are wide, blur may have hidden their headlines
_SHORTEST_WORD = 1.75  # in heights, which leaves out an m
_HEADLINE = 0.96  # of the word's width
_STEMS = 0.2, 0.62  # the share of a row that the hanging letters ink


def may_have_devanagari(page: Page) -> bool:
    """One word is enough: a wrong yes costs only time."""
    found = page.view(ink)
    width, height = found.marks[:, 2:].T
    words = found.marks[(width > 1.2 * height) & (height >= max(0.5 * found.text_height, 6))]
    if len(words) > _JOINED * len(found.marks):
        return True
    words = words[words[:, 2] >= _SHORTEST_WORD * words[:, 3]]
    slope = np.tan(np.radians(page.view(skew)))
    return any(_hangs_from_headline(found.mask[Box(*word).slices], slope) for word in words.tolist())


def _hangs_from_headline(mask: Array, slope: float) -> bool:
    rows, columns = mask.shape
    drop = slope * columns
    shear = np.array([[1, 0, 0], [-slope, 1, max(drop, 0)]])
    level = cv2.warpAffine(mask, shear, (columns, rows + round(abs(drop))), flags=cv2.INTER_NEAREST)
    level = level[level.any(axis=1)]
    # Two rows at a time, since a thin headline wanders between them.
    inked = (level[1:] | level[:-1]).mean(axis=1)
    if len(inked) < 5 or inked.max() < _HEADLINE:
        return False
    line = int(inked.argmax())
    return bool(line < len(inked) / 2 and _STEMS[0] < np.median(inked[line:]) < _STEMS[1])
