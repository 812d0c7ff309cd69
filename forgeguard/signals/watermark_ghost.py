"""The ghost of a large shape in the paper's texture. The score is the localiser's log-odds along it, plus 6."""

import cv2
import numpy as np

from forgeguard.geometry import Box
from forgeguard.page import Page
from forgeguard.page.network_input import Trace
from forgeguard.page.origin import ANY_ORIGIN
from forgeguard.page.traces import score_of, traces
from forgeguard.signals import Need, Region, Regions

APPLIES_TO = ANY_ORIGIN
NEEDS = Need.STORED_PIXELS

_GRID = 100  # coarse cells across the page's shorter side
_SMALLEST_MARK = 120  # coarse cells that even a small watermark's strokes cover
_LARGEST_MARK = 0.6  # of the page
_JOIN = 13  # coarse cells between one letter of a mark and the next


def measure(page: Page) -> Regions:
    ghost = page.view(traces).chances[Trace.WATERMARK]
    scale = _GRID / min(ghost.shape)
    coarse = cv2.resize(ghost, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    level = float(np.partition(coarse, -_SMALLEST_MARK, axis=None)[-_SMALLEST_MARK])
    strokes = (coarse >= 0.45 * level).astype(np.uint8)
    _, groups = cv2.connectedComponents(cv2.dilate(strokes, np.ones((_JOIN, _JOIN), np.uint8)))
    mass = np.bincount(groups.ravel(), (coarse * strokes).ravel())
    rows, columns = np.nonzero((mass[groups] >= 0.1 * mass.max()) & (strokes > 0))
    (left, right), (top, bottom) = (np.quantile(at, (0.004, 0.996)) + np.array([0, 1]) for at in (columns, rows))
    box = Box.from_edges(*np.array([left, top, right, bottom]) * page.width / coarse.shape[1])
    seen = "The paper and the print are disturbed in the shape of a large mark that is no longer there."
    # A disturbance from edge to edge is the paper's own, such as print on its back.
    sprawl = max(box.area / (page.width * page.height) - _LARGEST_MARK, 0)
    return Regions([Region(box, max(score_of(level) - 5 * sprawl, 0), seen)])
