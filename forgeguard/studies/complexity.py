"""How intricate a script is, and how far an edit moves its texture."""

import cv2
import numpy as np

from forgeguard.geometry import Array
from forgeguard.signals._word_inputs import TEXTURES, texture
from forgeguard.train.words.word_set import WordSet

MEASURES = ("Perimetric", "Algorithmic", *(f"Change in {name}" for name in TEXTURES), "SIFT distance")


def pair_measures(words: WordSet) -> Array:
    """For each genuine word and its edited twin, which follows it: its ink in pixels, and then `MEASURES`."""
    greys = [cv2.cvtColor(crop.word, cv2.COLOR_RGB2GRAY) for crop in words.crops()]
    return np.array(
        [
            (*complexity(before), *np.abs(texture(before) - texture(after)), sift_distance(before, after))
            for before, after in zip(greys[::2], greys[1::2], strict=True)
        ]
    )


def complexity(grey: Array) -> tuple[float, float, float]:
    """The ink's area A; perimeter squared over 4 pi A, which is 1 for a disc; and its bytes as a PNG over A."""
    _, ink = cv2.threshold(grey, 0, 255, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
    area = max(int(np.count_nonzero(ink)), 1)
    outlines, _ = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    perimeter = sum(cv2.arcLength(outline, True) for outline in outlines)
    compressed = cv2.imencode(".png", ink, (cv2.IMWRITE_PNG_COMPRESSION, 9))[1]
    return area, perimeter**2 / (4 * np.pi * area), len(compressed) / area


def sift_distance(before: Array, after: Array) -> float:
    """The mean distance of each keypoint's descriptor to its best match; NaN where a word has none."""
    (found, one), (found_after, other) = (cv2.SIFT_create().detectAndCompute(grey, None) for grey in (before, after))
    if not (len(found) and len(found_after)):
        return np.nan
    return float(np.mean([match.distance for match in cv2.BFMatcher().match(one, other)]))
