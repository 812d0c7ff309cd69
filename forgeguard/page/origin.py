"""How a page came to be pixels, which decides what is normal on it."""

from enum import StrEnum

import cv2
import numpy as np

from forgeguard.page import Page
from forgeguard.page.ink import paper_shade


class Origin(StrEnum):
    SCAN = "scan"
    PHOTO = "photo"
    BILEVEL = "1-bit"
    DIGITAL = "digital"
    MIXED = "mixed"


ANY_ORIGIN = frozenset(Origin)
CAPTURED = frozenset({Origin.SCAN, Origin.PHOTO})  # pages with a sensor's noise


def origin(page: Page) -> Origin:
    if page.source.made_of == "drawn":
        return Origin.DIGITAL
    if page.source.made_of in ("mixed", "layered"):
        return Origin.MIXED
    levels = cv2.calcHist([page.grey], [0], None, [256], [0, 256]).ravel()
    if np.count_nonzero(levels) <= 2:
        return Origin.BILEVEL
    dim, bright = np.percentile(paper_shade(page.grey[::4, ::4]), (15, 85))
    return Origin.PHOTO if bright - dim > 18 or bright < 200 else Origin.SCAN
