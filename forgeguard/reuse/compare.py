"""Two versions of a page, aligned, and what differs between them."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from forgeguard.errors import NotExamined
from forgeguard.geometry import Array, Box
from forgeguard.page import Page
from forgeguard.reuse.align import darkness, laid_over, refined, scale_of
from forgeguard.reuse.differences import Change, changes
from forgeguard.reuse.fingerprint import GLYPH, landmarks, sketch
from forgeguard.reuse.likeness import TO_EDGES
from forgeguard.reuse.words import whole_words

_LANDMARKS = 3000
_LEAST_AGREEING = 12
_ONE_PICTURE = 0.12  # a greater mismatch means that the paper was scanned or photographed twice
_UNRELATED = 0.6
_TWO_PICTURES_LIMIT = 0.35


@dataclass(frozen=True, eq=False)
class Comparison:
    changes: list[Change]  # in the second page's frame
    to_first: Array  # 3x3, from the second page's frame to the first's
    one_picture: bool  # false for two scans or photos, between which small changes are lost in the noise
    covered: float  # the share of the second page's print that the first page reaches

    def in_first(self, box: Box) -> Box:
        corners = np.array([[[x, y] for x in (box.x, box.right) for y in (box.y, box.bottom)]], np.float64)
        placed = cv2.perspectiveTransform(corners, self.to_first)[0]
        return Box.from_edges(*placed.min(axis=0), *placed.max(axis=0))


def compare(first: Page, second: Page) -> Comparison:
    """Raises `NotExamined` for pages that cannot be aligned."""
    before, after = sketch(first.source), sketch(second.source)
    rough = _rough_fit(after.grey, before.grey)
    fit = None if rough is None else refined(after.grey, before.grey, rough, perspective=True)
    if fit is None or fit.mismatch > _UNRELATED:
        raise NotExamined(
            "the two pages cannot be aligned: they are not versions of one page, or have too little print."
        )
    ink, earlier_ink, shared = laid_over(after.grey, before.grey, fit.matrix)
    if one_picture := fit.mismatch <= _ONE_PICTURE:
        found = changes(ink, earlier_ink, shared)
    else:
        found = changes(ink, _bent_onto(ink, earlier_ink), shared, _TWO_PICTURES_LIMIT)
    print_ = np.maximum(darkness(after.grey.astype(np.float32)), 0)
    reached = cv2.dilate(shared.astype(np.uint8), np.ones((7, 7), np.uint8)) > 0
    return Comparison(
        whole_words((replace(change, box=change.box.transformed(after.to_frame)) for change in found), second),
        before.to_frame @ TO_EDGES @ fit.matrix @ np.linalg.inv(after.to_frame @ TO_EDGES),
        one_picture,
        float(print_[reached].sum() / print_.sum()),
    )


def _rough_fit(grey: Array, other: Array) -> Array | None:
    (points, descriptors), (other_points, other_descriptors) = landmarks(grey, _LANDMARKS), landmarks(other, _LANDMARKS)
    if min(len(points), len(other_points)) < _LEAST_AGREEING:
        return None
    nearest = cv2.BFMatcher().knnMatch(descriptors, other_descriptors, 2)
    pairs = np.array([(a.queryIdx, a.trainIdx) for a, b in nearest if a.distance < 0.8 * b.distance])
    if len(pairs) < _LEAST_AGREEING:
        return None
    matrix, agree = cv2.findHomography(points[pairs[:, 0]], other_points[pairs[:, 1]], cv2.RANSAC, 2.0)
    return matrix if matrix is not None and agree.sum() >= _LEAST_AGREEING and 0.2 < scale_of(matrix) < 5 else None


def _bent_onto(ink: Array, other_ink: Array) -> Array:
    """Paper bends. The flow is smoothed over several words, so that it cannot bend one digit into another."""
    greys = [cv2.normalize(image, None, 0, 255, cv2.NORM_MINMAX, cv2.CV_8U) for image in (ink, other_ink)]
    finder = cv2.DISOpticalFlow_create(cv2.DISOPTICAL_FLOW_PRESET_MEDIUM)
    finder.setFinestScale(0)
    weight = np.maximum(np.minimum(*(cv2.blur(image, (5, 5)) for image in (ink, other_ink))), 1e-3)[..., None] ** 2
    flow = cv2.GaussianBlur(finder.calc(*greys, None) * weight, (0, 0), 1.5 * GLYPH)
    flow /= cv2.GaussianBlur(weight, (0, 0), 1.5 * GLYPH)[..., None]
    rows, columns = np.indices(ink.shape, np.float32)
    return cv2.remap(other_ink, columns + flow[..., 0], rows + flow[..., 1], cv2.INTER_CUBIC)
