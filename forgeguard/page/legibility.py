"""Whether a page holds enough detail to be judged. Small web photos and faded receipts do; thumbnails do not."""

from collections.abc import Iterator

import cv2
import numpy as np

from forgeguard.config import Config
from forgeguard.errors import NotExamined
from forgeguard.geometry import Array, Box
from forgeguard.ingest.source import SourcePage
from forgeguard.page import Page
from forgeguard.page.ink import Ink, ink, paper_shade
from forgeguard.page.upright import upright_page

_LEAST_SIDES = (32, 240)  # shorter and longer, in pixels
_THUMBNAIL_SIDE = 400
_FEW_MARKS = 40
_TINY_TEXT = 6  # pixels
# Sharp print scores 8 to 20, and the poorest genuine web photos 4.6. Letters run together below about 3.
_LEAST_SHARPNESS = 2.7
_SAMPLED_MARKS = 60
_SAMPLED_HEIGHT = 12
_NOISE_ENERGY = 500  # added to every patch, so that sensor noise does not pass for sharp edges
_STEEP = 80  # Sobel response: 10 grey levels a pixel
_LEAST_SHADED = 0.03  # of the page; a blank sheet has less

_BLANK = "the page is blank."
_ASK_LARGER = "Ask the sender for the original scan or photo, not a thumbnail or a screenshot."
_ASK_SHARPER = "Ask the sender for a scan, or for a photo taken in focus and in good light."


def legible_page(source: SourcePage, config: Config) -> Page:
    """The page as every examination begins with it: upright, and fit to judge. Raises `NotExamined`."""
    check_legible(page := upright_page(source, config))
    return page


def check_legible(page: Page) -> None:
    """Raises `NotExamined` for a page that is too small or blurred to judge. A blank page only gets a note."""
    if page.source.made_of == "drawn":
        if page.grey.min() == page.grey.max():
            page.notes.append(_BLANK)
        return
    shorter, longer = sorted((page.width, page.height))
    too_small = f"it is too small to judge, at {page.width} by {page.height} pixels. {_ASK_LARGER}"
    if shorter < _LEAST_SIDES[0] or longer < _LEAST_SIDES[1]:
        raise NotExamined(too_small)
    found = page.view(ink)
    has_few_marks = len(found.marks) < _FEW_MARKS
    patches = _letters(page.grey, found)
    is_sharp = _sharpness(patches, found.text_height) >= _LEAST_SHARPNESS
    if has_few_marks:  # heavy blur leaves a few paragraph-sized marks, whose lines would pass for sharp strokes
        is_sharp = is_sharp and _steepness(patches, page.grey.size) >= _STEEP
    if has_few_marks and not is_sharp and _shaded_share(page.grey) < _LEAST_SHADED:
        page.notes.append(_BLANK)
    elif (has_few_marks and longer < _THUMBNAIL_SIDE) or (not is_sharp and found.text_height <= _TINY_TEXT):
        raise NotExamined(too_small)
    elif not is_sharp:
        raise NotExamined(f"it is too blurred or faint to judge. {_ASK_SHARPER}")


def _letters(grey: Array, found: Ink) -> list[Array]:
    marks = found.marks[found.marks[:, 3] >= 0.6 * found.text_height]
    sample = marks[:: len(marks) // _SAMPLED_MARKS + 1].tolist()
    return [grey[Box(*row).padded(found.text_height / 6).slices] for row in sample]


def _sharpness(patches: list[Array], text_height: float) -> float:
    """How many times the sharper letters' edge energy falls when they are blurred by an eighth of their height.

    Blurred letters have little left to lose. The ratio hardly depends on the resolution or on how pale the ink is.
    """
    scale = min(1, _SAMPLED_HEIGHT / text_height)
    ratios = [
        _edge_energy(patch) / _edge_energy(cv2.GaussianBlur(patch, (0, 0), text_height * scale / 8))
        for patch in _shrunk(patches, scale)
    ]
    return float(np.percentile(ratios, 80)) if ratios else 0.0


def _steepness(patches: list[Array], page_area: int) -> float:
    """The usual mark's steepest edge, on the page shrunk to a megapixel."""
    small = _shrunk(patches, min(1, 1000 / page_area**0.5))
    return float(np.median([np.abs(cv2.Sobel(patch, -1, 1, 0)).max() for patch in small]))


def _shrunk(patches: list[Array], scale: float) -> Iterator[Array]:
    for patch in patches:
        size = [max(round(side * scale), 3) for side in patch.shape[::-1]]
        yield cv2.resize(patch, size, interpolation=cv2.INTER_AREA).astype(np.float32)


def _edge_energy(patch: Array) -> float:
    return float((cv2.Sobel(patch, -1, 1, 0) ** 2 + cv2.Sobel(patch, -1, 0, 1) ** 2).mean()) + _NOISE_ENERGY


def _shaded_share(grey: Array) -> float:
    """Print that is blurred beyond leaving any mark still darkens the paper. The sheet's edges are left out."""
    small = cv2.resize(grey, (200, 200), interpolation=cv2.INTER_AREA)
    return float((small < 0.96 * paper_shade(small))[20:-20, 20:-20].mean())
