"""Laying one sketch over another, to a small fraction of a pixel."""

from dataclasses import dataclass

import cv2
import numpy as np

from forgeguard.geometry import Array
from forgeguard.reuse.fingerprint import BLUR, GLYPH

LEAST_AGREEING = 4
_SAMPLES = 3000
_ROUNDS = 12
_PAPER = np.ones((2 * int(GLYPH) + 3,) * 2, np.uint8)  # marks thinner than this are ink


@dataclass(frozen=True, eq=False)
class Fit:
    matrix: Array  # 3x3, from pixel centres of the base sketch to those of the other
    mismatch: float  # the typical difference at the edges of ink, as a share of the ink's darkness


def rough_fit(points: Array, other_points: Array) -> tuple[Array, Array] | None:
    """The shift, turn and scale that most pairs of landmarks agree on, and which pairs those are."""
    if len(points) < LEAST_AGREEING:
        return None
    matrix, agree = cv2.estimateAffinePartial2D(points, other_points, ransacReprojThreshold=2.5, maxIters=300)
    if matrix is None or not 0.2 < scale_of(matrix) < 5:
        return None
    agree = agree.ravel() > 0
    if len(np.unique(points[agree].round(), axis=0)) < LEAST_AGREEING:
        return None
    return np.vstack([matrix, (0, 0, 1)]), agree


def scale_of(matrix: Array) -> float:
    return float(abs(np.linalg.det(matrix[:2, :2])) ** 0.5)


def laid_over(base: Array, other: Array, matrix: Array) -> tuple[Array, Array, Array]:
    """How dark each sketch's ink is, both on the base's grid and equally blurred, and where both exist."""
    size, scale = base.shape[::-1], scale_of(matrix)
    base, other = _blurred(base, 1 / scale), _blurred(other, scale)
    laid = cv2.warpPerspective(
        other, matrix, size, flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP, borderMode=cv2.BORDER_REPLICATE
    )
    inside = cv2.warpPerspective(np.ones_like(other, np.uint8), matrix, size, flags=cv2.WARP_INVERSE_MAP)
    # Outside the overlap both get the same filling, so that their paper is judged alike up to the edge.
    laid = np.where(inside, laid, base)
    shared = cv2.erode(inside, np.ones((7, 7), np.uint8), borderValue=0) > 0
    return darkness(base), darkness(laid), shared


def darkness(grey: Array) -> Array:
    paper = cv2.blur(cv2.morphologyEx(grey, cv2.MORPH_CLOSE, _PAPER), (5, 5))
    return cv2.GaussianBlur((paper - grey) / 255, (0, 0), 0.5)


def refined(base: Array, other: Array, rough: Array, perspective: bool = False) -> Fit | None:
    """Gauss-Newton steps on a sample of ink edges, with edits weighted down. None if the pages barely overlap."""
    ink, other_ink, shared = laid_over(base, other, rough)
    slopes = [cv2.Sobel(ink, cv2.CV_32F, *order, ksize=1, scale=0.5) for order in ((1, 0), (0, 1))]
    steepness = cv2.magnitude(*slopes) * shared
    chosen = np.flatnonzero(steepness > max(0.3 * np.percentile(steepness[::3, ::3], 99), 0.005))
    if len(chosen) < 10 * GLYPH**2:
        return None
    rows, columns = np.unravel_index(chosen[:: len(chosen) // _SAMPLES + 1], ink.shape)
    x, y, one = columns / max(ink.shape), rows / max(ink.shape), np.ones(len(rows))
    across, down = (slope[rows, columns] for slope in slopes)
    motions = [across * x, across * y, across, down * x, down * y, down]
    motions += [-(across * x + down * y) * axis for axis in (x, y)] if perspective else []
    design = np.stack([*motions, *(tone[rows, columns] for tone in tones(ink))], axis=1)
    to_unit = np.diag([1 / max(ink.shape), 1 / max(ink.shape), 1])
    nudge, weights = np.eye(3), one
    for _ in range(_ROUNDS):
        places = nudge @ (columns, rows, one)
        seen = cv2.remap(other_ink, *(places[:2] / places[2]).astype(np.float32)[:, None], cv2.INTER_CUBIC)[0]
        solution, errors, weights = robust_step(design, seen, weights)
        step = np.zeros(9)
        step[: len(motions)] = solution[: len(motions)] / max(solution[len(motions)], 0.5)
        nudge = nudge @ np.linalg.inv(
            np.linalg.inv(to_unit) @ (np.eye(3) + step.reshape(3, 3) * to_unit[0, 0]) @ to_unit
        )
        if np.abs(step).max() < 0.01:
            break
    matrix = rough @ nudge
    return Fit(matrix / matrix[2, 2], float(np.median(errors) / max(np.median(np.abs(seen)), 1e-3)))


def tones(ink: Array) -> list[Array]:
    """Whatever a mix of these explains is a change of contrast or sharpness, and no change of content."""
    bends = [cv2.Sobel(ink, cv2.CV_32F, *order, ksize=1) for order in ((2, 0), (0, 2))]
    return [ink, ink * ink, *bends, np.ones_like(ink)]


def robust_step(design: Array, seen: Array, weights: Array) -> tuple[Array, Array, Array]:
    """One round of reweighted least squares: the solution, its errors and the next round's weights."""
    weighted = design * weights[:, None]
    solution = np.linalg.lstsq(weighted.T @ design, weighted.T @ seen)[0]
    errors = np.abs(seen - design @ solution)
    return solution, errors, 1 / (1 + (errors / (3 * np.median(errors) + 1e-4)) ** 2)


def _blurred(grey: Array, finer_by: float) -> Array:
    grey = grey.astype(np.float32)
    return cv2.GaussianBlur(grey, (0, 0), BLUR * (finer_by**2 - 1) ** 0.5) if finer_by > 1.05 else grey
