"""Which of a page's glyphs can be seen, and which were painted over."""

from dataclasses import dataclass
from itertools import groupby

import cv2
import numpy as np

from forgeguard.errors import NotExamined
from forgeguard.geometry import Array, Box
from forgeguard.ingest.pdf_content import Drawing
from forgeguard.ingest.pdf_steps import Step
from forgeguard.ingest.pdf_text import Glyph

_THINNEST_COVER = 10  # pixels; thinner strokes and fills are rules
_SCAN_SHARE = 0.4  # of the page: text under a picture this large is its OCR layer
_INK, _TRACE = 40, 12  # grey levels by which a glyph shows, and below which it no longer does
_COVERED = 0.7  # of a glyph's ink
_MOST_REPLAYED = 1_000_000  # painting steps; some seconds


@dataclass(frozen=True)
class Covered:
    glyph: Glyph
    cover: Step
    since: int  # the step at which the covering began
    shade: int  # the grey level that shows in its place
    plain: bool  # false where the cover has marks of its own


@dataclass(frozen=True)
class Visibility:
    shown: list[Glyph]
    covered: list[Covered]


def visibility_of(drawing: Drawing) -> Visibility:
    """Boxes only nominate a cover. Rendering decides, so that shapes, masks, clips and blending all count."""
    glyphs = _above_scans(drawing)
    if not glyphs:
        return Visibility([], [])
    covers = [
        (number, step) for number, step in enumerate(drawing.steps) if number > glyphs[0].step and _may_cover(step)
    ]
    if not covers:
        return Visibility(glyphs, [])
    centres = np.array([glyph.box.centre for glyph in glyphs])
    steps = np.array([glyph.step if glyph.text.strip() else len(drawing.steps) for glyph in glyphs])
    text_steps = drawing.where(lambda step: step.kind == "text")
    ordered_text = np.array(sorted(text_steps))
    covered: dict[int, Covered] = {}
    replayed = 0
    # Covers with no text between them act as one: the strokes of a brush, say.
    for _, run in groupby(covers, key=lambda cover: np.searchsorted(ordered_text, cover[0])):
        under = {
            index: (number, step)
            for number, step in run
            for index in np.flatnonzero((steps < number) & _inside(centres, step.box)).tolist()
            if glyphs[index].order not in covered
        }
        if not under:
            continue
        replayed += 4 * len(drawing.steps)
        if replayed > _MOST_REPLAYED:
            raise NotExamined("too many shapes overlap the text to tell whether any of it is hidden")
        found = _confirmed(drawing, [(glyphs[index], *cover) for index, cover in under.items()], text_steps)
        covered |= {hidden.glyph.order: hidden for hidden in found}
    return Visibility([glyph for glyph in glyphs if glyph.order not in covered], list(covered.values()))


def _above_scans(drawing: Drawing) -> list[Glyph]:
    glyphs = drawing.glyphs
    for number, step in enumerate(drawing.steps):
        if step.kind == "picture" and step.opaque and step.box.area > _SCAN_SHARE * drawing.frame.area:
            glyphs = [glyph for glyph in glyphs if glyph.step > number or not glyph.box.shared_area(step.box)]
    return glyphs


def _may_cover(step: Step) -> bool:
    thickness = step.pen if step.kind == "stroke" else min(step.box.w, step.box.h)
    return step.kind not in ("text", "unseen") and thickness >= _THINNEST_COVER


def _inside(points: Array, box: Box) -> Array:
    across, down = points.T
    return (box.x <= across) & (across <= box.right) & (box.y <= down) & (down <= box.bottom)


def _confirmed(drawing: Drawing, under: list[tuple[Glyph, int, Step]], text_steps: set[int]) -> list[Covered]:
    window = Box.around(glyph.box for glyph, _, _ in under).padded(4).clipped(drawing.frame.w, drawing.frame.h)

    def text_and_picture(end: int) -> tuple[Array, Array]:
        steps = set(range(end))
        picture = drawing.render(steps, window)
        return cv2.absdiff(picture, drawing.render(steps - text_steps, window)).max(axis=2), picture

    first = min(number for _, number, _ in under)
    before, _ = text_and_picture(first)
    after, picture = text_and_picture(max(number for _, number, _ in under) + 1)
    to_window = np.array([[1, 0, -window.x], [0, 1, -window.y]]) / drawing.shrink
    found = []
    for glyph, _, cover in under:
        place = glyph.box.transformed(to_window).slices
        inked = before[place] > _INK
        if inked.any() and (after[place][inked] < _TRACE).mean() >= _COVERED:
            left = picture[place][inked].mean(axis=1)
            found.append(Covered(glyph, cover, first, int(np.median(left)), bool(left.std() < _TRACE)))
    return found
