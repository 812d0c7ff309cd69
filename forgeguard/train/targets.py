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
    Category.T9: Trace.GENERATED,
}
_SEAM_REACH = 8  # pixels either side of a band's edge
_WORD_CELLS = 120  # an edit of this many cells has the weight below; smaller ones count for more per cell
_WORD_WEIGHT = 4.0


def targets(forgeries: list[Forgery], sent: Box, rows: int, columns: int) -> tuple[Array, Array]:
    """Each cell's trace and weight, for edits on a crop the size of `sent` that arrived as `rows` by `columns`."""
    cells = (columns // CELL, rows // CELL)
    traces, weights = np.zeros(cells[::-1], np.int64), np.ones(cells[::-1], np.float32)
    for forgery in forgeries:
        trace, mask = _painted(forgery, sent)
        inside = cv2.resize(mask, cells, interpolation=cv2.INTER_AREA) > 110
        traces[inside] = trace
        weights[inside] = np.clip(_WORD_WEIGHT * (_WORD_CELLS / max(inside.sum(), 1)) ** 0.6, 0.6, 10)
    return traces, weights


def _painted(forgery: Forgery, sent: Box) -> tuple[Trace, Array]:
    mask = np.zeros((sent.h, sent.w), np.uint8)
    box = forgery.boxes[0]
    if forgery.category is Category.T5:
        for edge in {box.y, box.bottom} - {0, sent.h}:
            mask[max(edge - _SEAM_REACH, 0) : edge + _SEAM_REACH] = 255
        return Trace.SEAM, mask
    if forgery.mask is None:
        mask[box.slices] = 255
    else:
        mask = cv2.dilate(forgery.mask * 255, np.ones((13, 13), np.uint8))
    return _TRACES.get(forgery.category) or Trace[forgery.kind.upper()], mask
