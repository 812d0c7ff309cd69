"""Whether added ink is text, a stamp or a signature, judged by its colour and shape."""

from typing import Literal

import cv2
import numpy as np

from forgeguard.geometry import Array, Box
from forgeguard.page import Page
from forgeguard.page.ink import ink

_COLOURED = 12  # chroma levels from the paper's tint
_FRAMED = 0.7  # share of the outline that is inked
_SPRAWLING = 0.45  # share of the ink in long, thin strokes


def kind_of_ink(page: Page, box: Box) -> Literal["text", "stamp", "signature"]:
    """A stamp has a frame or is large and coloured; a signature is a few long, thin strokes; the rest is text."""
    if not (rgb := page.rgb[box.padded(2).slices]).size:
        return "text"
    mask = page.view(ink).mask[box.padded(2).slices]
    chroma = cv2.cvtColor(rgb, cv2.COLOR_RGB2YCrCb)[..., 1:].astype(np.float32)
    coloured = np.linalg.norm(chroma - np.median(chroma, axis=(0, 1)), axis=2) > _COLOURED
    if is_coloured := coloured.sum() > 0.25 * mask.sum():
        mask = coloured.view(np.uint8)  # leaves out the print underneath
    if not mask.any():
        return "text"
    is_tall = box.h > 2 * page.view(ink).text_height
    if is_tall and _inked_outline(mask) > _FRAMED:
        return "stamp"
    if _sprawling_share(mask) > _SPRAWLING:
        return "signature"
    return "stamp" if is_tall and is_coloured else "text"


def _inked_outline(mask: Array) -> float:
    outline = cv2.polylines(np.zeros_like(mask), [cv2.convexHull(cv2.findNonZero(mask))], True, 1)
    distance = cv2.distanceTransform(1 - mask, cv2.DIST_L2, 3)
    return float((distance[outline > 0] <= max(2, 0.02 * min(mask.shape))).mean())


def _sprawling_share(mask: Array) -> float:
    joined = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((2, 2), np.uint8))
    width, height, area = cv2.connectedComponentsWithStats(joined)[2][1:, 2:].T
    sprawls = (height > 0.35 * len(mask)) & (width > 0.5 * len(mask)) & (area < 0.3 * width * height)
    return float(area[sprawls].sum() / max(area.sum(), 1))
