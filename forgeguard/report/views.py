"""Ways to show what the eye misses in a crop. Each takes uint8 grey and gives uint8 RGB.

They are viewing aids, computed afresh from the page as shown. They decide nothing.
"""

import cv2
import numpy as np

from forgeguard.geometry import Array
from forgeguard.page.ink import find_ink

# Pale to dark, so that a map reads the same in grey and to a colour-blind reader.
_HEAT_STOPS = np.array([[255, 252, 235], [253, 208, 120], [226, 104, 60], [140, 36, 92], [34, 14, 66]])
_HEAT = np.stack([np.interp(np.arange(256), np.linspace(0, 255, 5), stops) for stops in _HEAT_STOPS.T], 1)
_INK_GREY = 150
_SLIP = 2  # pixels by which two boxes may be out of register


def difference(copy: Array, source: Array) -> Array:
    """Dark where the two differ once aligned, at three times the true contrast."""
    # Resizing a page samples the two differently. A slight blur of both takes that out, and leaves their shapes.
    copy, source = (cv2.GaussianBlur(crop, (0, 0), 0.8) for crop in (copy, source))
    source = cv2.resize(source, copy.shape[::-1], interpolation=cv2.INTER_CUBIC)
    padded = cv2.copyMakeBorder(source, _SLIP, _SLIP, _SLIP, _SLIP, cv2.BORDER_REPLICATE)
    x, y = cv2.minMaxLoc(cv2.matchTemplate(padded, copy, cv2.TM_SQDIFF))[2]
    rows, columns = copy.shape
    # A page that was resized after the paste leaves the two a fraction of a pixel apart.
    nudges = np.arange(-2, 3) / 4
    centres = ((x + dx + (columns - 1) / 2, y + dy + (rows - 1) / 2) for dx in nudges for dy in nudges)
    closest = min((cv2.absdiff(copy, cv2.getRectSubPix(padded, (columns, rows), c)) for c in centres), key=np.sum)
    return cv2.cvtColor(255 - cv2.convertScaleAbs(closest, alpha=3), cv2.COLOR_GRAY2RGB)


def faint_tones(grey: Array) -> Array:
    """The few grey levels of the paper, stretched from black to white."""
    paper = grey[_paper(grey)]
    dim, bright = np.percentile(paper if paper.size else grey, (2, 99.5))
    span = max(bright - dim, 6.0)
    stretched = (grey - np.float32(bright - 1.25 * span)) * np.float32(255 / (1.3 * span))
    return cv2.cvtColor(np.clip(stretched, 0, 255).astype(np.uint8), cv2.COLOR_GRAY2RGB)


def paper_grain(grey: Array) -> Array | None:
    """How rough the paper is from place to place, with the ink in grey. None where it has no grain at all."""
    paper = _paper(grey)
    grain = _local_mean(np.abs(cv2.Laplacian(grey, cv2.CV_32F)), paper, _reach(grey))
    if not paper.any() or (rough := np.percentile(grain[paper], 90)) < 0.2:
        return None
    view = _heat(grain / (1.5 * rough))
    view[find_ink(grey).mask > 0] = _INK_GREY
    return view


def ink_sharpness(grey: Array) -> Array | None:
    """How abruptly each stroke's edges fall off, painted on the ink. None where there is no ink."""
    ink = find_ink(grey)
    strokes = ink.mask > 0
    if not strokes.any():
        return None
    fine = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)).astype(np.float32)
    depth = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((7, 7), np.uint8)).astype(np.float32)
    steepest = cv2.dilate(fine, np.ones((3, 3), np.uint8)) / np.maximum(depth, 16)
    sharpness = _local_mean(steepest, strokes, max(ink.text_height / 3, 2))
    # A fixed scale about the crop's median: stretching it would make even ink look patchy.
    view = _heat(0.5 + 0.9 * np.log2(np.maximum(sharpness, 0.01) / max(np.median(sharpness[strokes]), 0.01)), 0.2)
    view[~strokes] = 255
    return view


def _paper(grey: Array) -> Array:
    return cv2.dilate(find_ink(grey).mask, np.ones((7, 7), np.uint8)) == 0


def _reach(grey: Array) -> float:
    return max(min(grey.shape) / 70, 2.0)


def _local_mean(values: Array, where: Array, sigma: float) -> Array:
    weight = where.astype(np.float32)
    window = (2 * round(1.7 * sigma) + 1,) * 2
    return cv2.blur(values * weight, window) / np.maximum(cv2.blur(weight, window), 1e-3)


def _heat(level: Array, palest: float = 0.0) -> Array:
    return _HEAT.astype(np.uint8)[(np.clip(level, palest, 1) * 255).astype(np.uint8)]
