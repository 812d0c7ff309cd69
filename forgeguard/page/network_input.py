"""What the localiser is shown and what it answers, shared by training and scanning."""

from enum import IntEnum

import cv2
import numpy as np

from forgeguard.geometry import Array, Box

CELL = 4  # pixels to one cell of the network's answer
SIDE_MULTIPLE = 32
FIELD_WINDOW = Box(0, 0, 256, 96)  # the least that a network is shown for a second opinion of one place
PRINT_WINDOW = Box(0, 0, 128, 64)  # a sample of the page's print
TALLEST_TEXT = 44  # pixels; pages with larger type are reduced by a whole factor first


class Trace(IntEnum):
    """The network's classes, in the order of its output channels."""

    NONE = 0
    PASTED = 1
    OVERWRITTEN = 2
    TEXT = 3
    STAMP = 4
    SIGNATURE = 5
    ERASED = 6
    SEAM = 7
    WATERMARK = 8
    RESPACED = 9
    GENERATED = 10


LETTERING = (Trace.PASTED, Trace.OVERWRITTEN, Trace.TEXT)
INSERTIONS = (Trace.TEXT, Trace.STAMP, Trace.SIGNATURE)


# Forensic traces are a few grey levels deep, so small differences get most of the range.
_DIFFERENCE = np.arange(256) - 128
_COMPAND = np.round(128 + np.sign(_DIFFERENCE) * np.log1p(np.abs(_DIFFERENCE) / 0.7) * 24).astype(np.uint8)


def reduced(rgb: Array, text_height: float) -> tuple[Array, int]:
    """The page at the size that the network reads, and the factor that it was reduced by."""
    factor = int(np.clip(np.ceil(text_height / TALLEST_TEXT), 1, max(min(rgb.shape[:2]) // 400, 1)))
    if factor == 1:
        return rgb, 1
    rows, columns = rgb.shape[0] // factor, rgb.shape[1] // factor
    return cv2.resize(rgb[: rows * factor, : columns * factor], (columns, rows), interpolation=cv2.INTER_AREA), factor


def network_input(rgb: Array) -> tuple[Array, Array]:
    """uint8: (3, rows, columns) of grey, fine noise and contrast with the paper; (2, rows/4, columns/4) of colour."""
    rows, columns = rgb.shape[:2]
    grey = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
    small = cv2.resize(rgb, (columns // CELL, rows // CELL), interpolation=cv2.INTER_AREA)
    brightness, red, blue = cv2.split(cv2.cvtColor(small, cv2.COLOR_RGB2YCrCb))
    coarse = cv2.dilate(brightness, np.ones((2, 2), np.uint8))[::3, ::3]
    paper = cv2.resize(cv2.medianBlur(coarse, 5), (columns, rows), interpolation=cv2.INTER_LINEAR)
    planes = [grey, _companded(grey, cv2.blur(grey, (3, 3))), _companded(grey, paper)]
    return np.stack(planes), np.stack([cv2.LUT(red, _COMPAND), cv2.LUT(blue, _COMPAND)])


def _companded(grey: Array, reference: Array) -> Array:
    return cv2.LUT(cv2.addWeighted(grey, 1, reference, -1, 128), _COMPAND)
