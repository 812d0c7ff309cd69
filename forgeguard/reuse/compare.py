"""Two versions of a page, aligned, and what differs between them."""

from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from forgeguard.config import Config
from forgeguard.errors import NotExamined, Unreadable, UsageError
from forgeguard.geometry import Array, Box
from forgeguard.ingest.document import open_document
from forgeguard.page import Page
from forgeguard.reuse.align import laid_over, refined, scale_of
from forgeguard.reuse.differences import Change, changes
from forgeguard.reuse.fingerprint import GLYPH, landmarks, sketch
from forgeguard.reuse.likeness import TO_EDGES, ink_within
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
    covered: tuple[float, float]  # the share of each page's print that the other reaches

    def in_first(self, box: Box) -> Box:
        corners = np.array([[[x, y] for x in (box.x, box.right) for y in (box.y, box.bottom)]], np.float64)
        placed = cv2.perspectiveTransform(corners, self.to_first)[0]
        return Box.from_edges(*placed.min(axis=0), *placed.max(axis=0))


def page_as_shown(
    path: Path, number: int | None, config: Config, password: str | None, only_page_will_do: bool = False
) -> Page:
    """With whatever a PDF lays over its scan. `number` may be left out for a file of one page."""
    try:
        with open_document(path, config.limits, password) as document:
            if (count := document.page_count) == 1 and (number is None or only_page_will_do):
                number = 1
            if number is None or number > count:
                raise UsageError(f"{path} has {count} page{'s' * (count > 1)}. Choose one with --page or --page-b.")
            source = document.page(number)
            shown = document.shown(number) if document.file.format == "PDF" else source.pixels
    except (Unreadable, NotExamined) as error:
        raise Unreadable(f"{path}: {error}") from None
    to_frame = np.diag([source.width / shown.shape[1], source.height / len(shown), 1])
    return Page(replace(source, pixels=shown, to_frame=to_frame, jpeg=None, dpi=None), config)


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
    on_edges = TO_EDGES @ fit.matrix @ np.linalg.inv(TO_EDGES)
    return Comparison(
        whole_words((replace(change, box=change.box.transformed(after.to_frame)) for change in found), second),
        before.to_frame @ on_edges @ np.linalg.inv(after.to_frame),
        one_picture,
        (ink_within(before.grey, after.grey, on_edges), ink_within(after.grey, before.grey, np.linalg.inv(on_edges))),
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
