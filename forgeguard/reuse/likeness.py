"""Whether two sketches show one picture, and if so what was changed and how it was moved."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from forgeguard.geometry import Array, Box
from forgeguard.reuse.align import laid_over, refined, scale_of
from forgeguard.reuse.differences import Change, changes
from forgeguard.reuse.fingerprint import Sketch

TO_EDGES = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])  # from pixel centres
_MOST_MISMATCH = 0.12
_MOST_CHANGES = 8
_MOST_CHANGED_INK = 0.2
_LEAST_SHARED_INK = 0.4  # of each page: a letterhead alone is no claim
_MOST_TWIST = 0.25  # in the sketch's pixels, from one end of the page to the other
_OVERHANG = 1.0


@dataclass(frozen=True)
class Likeness:
    changes: list[Change]  # in the frame of the first page
    unmoved: bool  # only resized, cropped or turned by right angles: no sheet goes through a scanner twice so


def likeness(sketch: Sketch, other: Sketch, rough: Array) -> Likeness | None:
    """None for different pictures. `rough` maps the first sketch's pixel centres to the other's."""
    # The coarser sketch is the base, and the finer is blurred to match it.
    swap = scale_of(rough) < 1
    base, laid = (other.grey, sketch.grey) if swap else (sketch.grey, other.grey)
    fit = refined(base, laid, np.linalg.inv(rough) if swap else rough)
    if fit is None or fit.mismatch > _MOST_MISMATCH:
        return None
    ink, laid_ink, shared = laid_over(base, laid, fit.matrix)
    found = changes(laid_ink, ink, shared) if swap else changes(ink, laid_ink, shared)
    changed_ink = sum(float(np.maximum(ink[c.box.slices], laid_ink[c.box.slices]).sum()) for c in found)
    if len(found) > _MOST_CHANGES or changed_ink > _MOST_CHANGED_INK * np.abs(ink[shared]).sum():
        return None
    on_edges = TO_EDGES @ fit.matrix @ np.linalg.inv(TO_EDGES)
    if min(ink_within(base, laid, np.linalg.inv(on_edges)), ink_within(laid, base, on_edges)) < _LEAST_SHARED_INK:
        return None
    to_frame = sketch.to_frame @ on_edges if swap else sketch.to_frame
    return Likeness([replace(c, box=c.box.transformed(to_frame)) for c in found], _unmoved(base, laid, on_edges))


def ink_within(grey: Array, other: Array, from_other: Array) -> float:
    """The share of a sketch's print that the other's frame covers."""
    edges = np.maximum(np.abs(np.diff(grey.astype(np.int16), axis=0, prepend=grey[:1])) - 4, 0)
    reached = cv2.warpPerspective(np.ones_like(other), from_other, grey.shape[::-1], flags=cv2.INTER_NEAREST)
    return float(edges[reached > 0].sum() / max(edges.sum(), 1))


def _unmoved(base: Array, laid: Array, matrix: Array) -> bool:
    (a, b), (c, d) = np.abs(matrix[:2, :2]) / scale_of(matrix)
    if min(math.hypot(b, c), math.hypot(a, d)) * max(base.shape) > _MOST_TWIST:
        return False
    one, other = _frame(base).transformed(matrix), _frame(laid)
    reach = _OVERHANG * scale_of(matrix)
    return one.padded(reach).overlap(other) == 1 or other.padded(reach).overlap(one) == 1


def _frame(grey: Array) -> Box:
    return Box(0, 0, grey.shape[1], len(grey))
