"""Another print of a copied glyph or word: it shows how much two honest prints differ on this page."""

from collections.abc import Iterable

import cv2

from forgeguard.geometry import Array, Box

_SEARCHED_SIDE = 14  # pixels that the box's shorter side keeps in the coarse search
_SEARCHED_PIXELS = 600_000  # after that reduction; on a large page only the rows around the box are searched
_SAME_SHAPE = 0.85  # the least correlation at which it is the same text


def look_alike(grey: Array, box: Box, flagged: Iterable[Box]) -> Box | None:
    """The place most like `box` that no finding touches, if any is much like it."""
    step = max(min(box.w, box.h) // _SEARCHED_SIDE, 1)
    band = box.padded(grey.shape[1], _SEARCHED_PIXELS * step**2 / grey.shape[1] / 2).clipped(*grey.shape[::-1])
    found = _most_alike(grey[band.slices], box.moved(0, -band.y), [b.moved(0, -band.y) for b in flagged], step)
    return found and found.moved(0, band.y)


def _most_alike(grey: Array, box: Box, flagged: Iterable[Box], step: int) -> Box | None:
    small = cv2.resize(grey, None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_AREA)
    x, y, w, h = box.x // step, box.y // step, box.w // step, box.h // step
    likeness = cv2.matchTemplate(small, small[y : y + h, x : x + w], cv2.TM_CCOEFF_NORMED)
    for taken in (box, *flagged):
        touching = (taken.x - box.w, taken.y - box.h, taken.right, taken.bottom)
        likeness[Box.from_edges(*(edge / step for edge in touching)).slices] = 0
    _, best, _, (x, y) = cv2.minMaxLoc(likeness)
    if best < _SAME_SHAPE:
        return None
    near = Box(x * step, y * step, box.w, box.h).padded(2 * step).clipped(grey.shape[1], grey.shape[0])
    x, y = cv2.minMaxLoc(cv2.matchTemplate(grey[near.slices], grey[box.slices], cv2.TM_CCOEFF_NORMED))[3]
    return Box(near.x + x, near.y + y, box.w, box.h)
