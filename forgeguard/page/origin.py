"""How a page came to be pixels, which decides what is normal on it."""

from enum import StrEnum

import cv2
import numpy as np

from forgeguard.geometry import Array
from forgeguard.page import Page
from forgeguard.page.ink import ink, paper_shade
from forgeguard.page.lookalikes import lookalikes


class Origin(StrEnum):
    SCAN = "scan"
    PHOTO = "photo"
    BILEVEL = "1-bit"
    DIGITAL = "digital"
    MIXED = "mixed"


ANY_ORIGIN = frozenset(Origin)
CAPTURED = frozenset({Origin.SCAN, Origin.PHOTO})  # pages with a sensor's noise

BLIND_SPOTS = {
    Origin.BILEVEL: "1-bit scan: there is no paper grain to compare, so fewer edits can be seen.",
    Origin.DIGITAL: "digital page: its characters repeat exactly by nature, so a copied one cannot be told.",
}
_LEVEL = 0.06  # pixels between like glyphs on one line; on scans it is 0.2 and more
_ALIKE = 0.12


def origin(page: Page) -> Origin:
    if page.source.made_of == "drawn":
        return Origin.DIGITAL
    if page.source.made_of in ("mixed", "layered"):
        return Origin.MIXED
    if _has_two_levels(page.grey[::16]) and _has_two_levels(page.grey):  # a few rows settle it for most pages
        return Origin.BILEVEL
    if _is_rendered(page):
        return Origin.DIGITAL
    dim, bright = np.percentile(paper_shade(page.grey[::4, ::4]), (15, 85))
    return Origin.PHOTO if bright - dim > 18 or bright < 200 else Origin.SCAN


def _has_two_levels(grey: Array) -> bool:
    return bool(np.count_nonzero(cv2.calcHist([grey], [0], None, [256], [0, 256])) <= 2)


def _is_rendered(page: Page) -> bool:
    """Clean white paper proves nothing, since scanners clip it. Type that was never printed is alike and dead level."""
    if (alike := page.view(lookalikes)) is None or np.quantile(alike.differences[:, 0], 0.3) > _ALIKE:
        return False
    across, down = np.abs(alike.centres[alike.nearest[:, 0]] - alike.centres).T
    height = page.view(ink).text_height
    drift = down[(down < 0.4 * height) & (across > height)]
    return len(drift) >= 3 and float(np.median(drift)) < _LEVEL
