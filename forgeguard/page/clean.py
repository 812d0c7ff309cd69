"""The clean copy: the page made easy to read. Pixel forensics never look at it."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from forgeguard.geometry import Array, Box
from forgeguard.page import Page
from forgeguard.page.ink import ink

TEXT_HEIGHT_AT_300_DPI = 25.0  # of 10-point type; files' own dpi tags are too often wrong to go by
_MOST_PIXELS = 12e6
_LEAST_SKEW = 0.5  # degrees
_MOST_SKEW = 12.0


@dataclass(frozen=True)
class CleanCopy:
    grey: Array  # uint8
    to_forensic: Array  # 2x3 affine from this copy's pixel edges to the forensic copy's

    def in_forensic(self, box: Box) -> Box:
        return box.transformed(self.to_forensic)


def clean(page: Page) -> CleanCopy:
    """The paper's recipe, on the L channel: upsampling, deskew, non-local means (h = 3) and CLAHE (clip 2)."""
    copy = _straightened(page, cv2.extractChannel(cv2.cvtColor(page.rgb, cv2.COLOR_RGB2LAB), 0))
    # A 5 px search costs a seventeenth of the usual 21 px, and paper has a like patch that near.
    denoised = cv2.fastNlMeansDenoising(copy.grey, h=3, templateWindowSize=5, searchWindowSize=5)
    return replace(copy, grey=cv2.createCLAHE(clipLimit=2.0).apply(denoised))


def quick_clean(page: Page) -> CleanCopy:
    """Resized, deskewed and evenly lit, but not denoised."""
    return _straightened(page, page.view(ink).flat)


def skew(page: Page) -> float:
    """Degrees by which the text runs downhill: the peak of a Hough transform of the glyphs' feet."""
    page_ink = page.view(ink)
    marks = page_ink.marks[page_ink.marks[:, 3] >= 0.5 * page_ink.text_height][:4000]
    if len(marks) < 12:
        return 0.0
    x, y = marks[:, 0] + marks[:, 2] / 2, marks[:, 1] + marks[:, 3]

    def alignment(degrees: float) -> float:
        offsets = (y - x * np.tan(np.radians(degrees))) / (0.1 * page_ink.text_height)
        counts = np.convolve(np.bincount((offsets - offsets.min()).astype(int)), (1, 2, 1))
        return float(counts @ counts)

    # Nearest first, so that a tie goes to the smaller turn.
    coarse = max(sorted(np.arange(-_MOST_SKEW, _MOST_SKEW + 0.1, 0.25), key=abs), key=alignment)
    return float(max(coarse + np.array(sorted(np.arange(-5, 6) * 0.05, key=abs)), key=alignment))


def _straightened(page: Page, grey: Array) -> CleanCopy:
    scale = TEXT_HEIGHT_AT_300_DPI / page.view(ink).text_height
    # Under 150 dpi the page is enlarged; over 450 dpi it is shrunk, which reads as well and costs less.
    scale = min(1.0 if 2 / 3 <= scale <= 2 else max(scale, 0.4), (_MOST_PIXELS / grey.size) ** 0.5)
    size = max(round(page.width * scale), 1), max(round(page.height * scale), 1)
    grey = cv2.resize(grey, size, interpolation=cv2.INTER_LANCZOS4 if scale > 1 else cv2.INTER_AREA)
    forward = np.diag([size[0] / page.width, size[1] / page.height, 1])
    if abs(angle := page.view(skew)) > _LEAST_SKEW:
        turn = cv2.getRotationMatrix2D((0, 0), angle, 1)
        bounds = Box(0, 0, *size).transformed(turn)
        turn[:, 2] = -bounds.x, -bounds.y
        grey = cv2.warpAffine(grey, turn, (bounds.w, bounds.h), borderValue=float(np.median(grey[::8, ::8])))
        forward = turn @ forward
    return CleanCopy(grey, cv2.invertAffineTransform(forward[:2]))
