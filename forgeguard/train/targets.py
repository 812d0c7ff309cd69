"""What the localiser should answer on a crop, and how much each cell counts."""

import cv2
import numpy as np

from forgeguard.geometry import Array, Box
from forgeguard.page.network_input import CELL, Trace
from forgeguard.results import Category
from forgeguard.synth.edits import Forgery

_TRACES = {
    Category.T1: Trace.PASTED,
    Category.T2: Trace.OVERWRITTEN,
    Category.T4: Trace.ERASED,
    Category.T6: Trace.WATERMARK,
    Category.T7: Trace.RESPACED,
    Category.T8: Trace.GENERATED,
    Category.T9: Trace.GENERATED,
}
_SEAM_REACH = 8  # pixels either side of a band's edge
_BLANK_REACH = 32
_WORD_CELLS = 120  # an edit of this many cells has the weight below; smaller ones count for more per cell
_WORD_WEIGHT = 4.0


def targets(forgeries: list[Forgery], rgb: Array, size: Box) -> tuple[Array, Array]:
    """Each cell's trace and weight, for edits on `rgb`, which then arrives at this size."""
    cells = (size.w // CELL, size.h // CELL)
    traces, weights = np.zeros(cells[::-1], np.uint8), np.ones(cells[::-1], np.float16)
    for forgery in forgeries:
        trace, mask = _painted(forgery, rgb)
        inside = cv2.resize(mask, cells, interpolation=cv2.INTER_AREA) > 110
        traces[inside] = trace
        weights[inside] = np.clip(_WORD_WEIGHT * (_WORD_CELLS / max(inside.sum(), 1)) ** 0.6, 0.3, 10)
    return traces, weights


def _painted(forgery: Forgery, rgb: Array) -> tuple[Trace, Array]:
    mask = np.zeros(rgb.shape[:2], np.uint8)
    box = forgery.boxes[0]
    if forgery.category is Category.T5:
        # On clean paper a seam may lie anywhere between two lines of print.
        is_blank = np.ptp(rgb[:, ::2, 1], axis=1) < 12
        for edge in {box.y, box.bottom} - {0, len(rgb)}:
            above, below = (
                int(np.cumprod(side[:_BLANK_REACH]).sum()) for side in (is_blank[edge::-1], is_blank[edge:])
            )
            reach_up, reach_down = (above, below) if above and below else (0, 0)
            mask[max(edge - reach_up - _SEAM_REACH, 0) : edge + reach_down + _SEAM_REACH] = 255
        return Trace.SEAM, mask
    if forgery.mask is None:
        mask[box.slices] = 255
    else:
        mask = cv2.dilate(forgery.mask * 255, np.ones((13, 13), np.uint8))
    return _TRACES.get(forgery.category) or Trace[forgery.kind.upper()], mask
