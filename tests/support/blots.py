"""A page with one red blot, for following a box through changes of geometry."""

import cv2
import numpy as np

from forgeguard.geometry import Box


def blot_page():
    page, box = np.full((400, 300, 3), 240, np.uint8), Box(20, 290, 90, 70)
    page[box.slices] = (200, 0, 0)
    return page, box


def find_blot(pixels):
    redness = cv2.blur(pixels[..., 0].astype(np.float32) - pixels[..., 1], (3, 3))
    return Box(*cv2.boundingRect((redness > redness.max() / 2).astype(np.uint8)))
