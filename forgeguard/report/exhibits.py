"""The pictures that let an examiner see a finding's evidence, by category."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from forgeguard.geometry import Array, Box
from forgeguard.page.origin import Origin
from forgeguard.report import views
from forgeguard.report.gaps import gaps_around
from forgeguard.report.look_alike import look_alike
from forgeguard.report.picture import Mark, Picture, mark, picture, shrunk
from forgeguard.results import Category, Finding, PageReport

_CROP_PIXELS = 250_000
_ANALYSED_PIXELS = 1_500_000  # a larger crop is shrunk first, which bounds the time

Size = Literal["small", "half", "full"]


@dataclass(frozen=True)
class Exhibit:
    title: str
    reading: str  # how to read the picture
    picture: Picture
    size: Size


@dataclass(frozen=True)
class _Aid:
    title: str
    reading: str
    view: Callable[[Array], Array | None]


_TONES = _Aid("Faint tones", "Contrast raised. Look for a patch, an edge or a ghost of old print.", views.faint_tones)
_GRAIN = _Aid("Paper grain", "Pale is smooth, dark is rough. Paper is always rougher beside ink.", views.paper_grain)
_INK = _Aid("Ink sharpness", "Pale is soft, dark is crisp. Ink printed together looks alike.", views.ink_sharpness)
_ON_PAPER = (Category.T4, Category.T6, Category.T8)


def exhibits(finding: Finding, page: PageReport, rgb: Array) -> list[Exhibit]:
    """`rgb` is the page as shown, at any scale."""
    to_pixels = np.diag([rgb.shape[1] / page.width, rgb.shape[0] / page.height, 1])
    # Pages without a sensor's grain give maps of nothing, which would only look like evidence.
    has_grain = page.origin not in (Origin.DIGITAL, Origin.BILEVEL)
    aids = (_TONES, _GRAIN if finding.category in _ON_PAPER else _INK) if has_grain else ()
    whole = _frame(rgb)
    if finding.box is None:
        side = min(whole.w, whole.h)
        middle = Box(whole.w // 2, whole.h // 3, 0, 0).padded(side / 4 + 1, side / 10 + 1).clipped(whole.w, whole.h)
        sample = Exhibit("Part of the page, enlarged", "Look for malformed letters.", _crop(rgb, middle), "full")
        return [sample, *_aided(rgb, middle, [], aids)]
    box = finding.box.transformed(to_pixels).clipped(whole.w, whole.h)
    if not box.area:
        return []
    if finding.category is Category.T7:
        return [_gaps(rgb, box, to_pixels[0, 0])]
    area = _surroundings(box, whole)
    enlarged = Exhibit("As it appears", "", _crop(rgb, area, [mark(box, area)]), "full")
    source = finding.source and finding.source.transformed(to_pixels).clipped(whole.w, whole.h)
    if source and source.area:
        flagged = [b.transformed(to_pixels) for other in page.findings for b in (other.box, other.source) if b]
        return [enlarged, *_twins(rgb, box, source, [source, *flagged])]
    if finding.category is Category.T5:
        return [enlarged, *_seams(rgb, box)]
    if finding.details.get("earlier_file") and len(finding.evidence) < 2:  # nothing in the pixels spoke
        return [enlarged]
    near = _surroundings(box, whole, shape=2.6)
    return [enlarged, *_aided(rgb, near, [mark(box, near)], aids)]


def _frame(rgb: Array) -> Box:
    return Box(0, 0, rgb.shape[1], rgb.shape[0])


def _grey(rgb: Array, area: Box) -> Array:
    return cv2.cvtColor(rgb[area.slices], cv2.COLOR_RGB2GRAY)


def _crop(rgb: Array, area: Box, marks: list[Mark] | None = None) -> Picture:
    return picture(shrunk(rgb[area.slices], _CROP_PIXELS), marks or [])


def _surroundings(box: Box, whole: Box, shape: float = 5.0) -> Box:
    """The box with a line of text above and below, about `shape` times as wide as high, slid to stay on the page."""
    margin = float(np.clip(min(box.w, box.h), min(whole.w, whole.h) / 80 + 8, max(whole.w, whole.h) / 30 + 8))
    height = box.h + 2 * margin
    width = min(max(box.w + 4 * margin, min(shape * height, box.w + 16 * margin)), whole.w)
    left = min(max(box.centre[0] - width / 2, 0), whole.w - width)
    return Box.from_edges(left, box.y - margin, left + width, box.bottom + margin).clipped(whole.w, whole.h)


def _aided(rgb: Array, area: Box, marks: list[Mark], aids: tuple[_Aid, ...]) -> Iterator[Exhibit]:
    grey = shrunk(_grey(rgb, area), _ANALYSED_PIXELS)
    for aid in aids:
        if (view := aid.view(grey)) is not None:
            size: Size = "full" if area.w > 5 * area.h else "half"
            yield Exhibit(aid.title, aid.reading, picture(shrunk(view, _CROP_PIXELS), marks), size)


def _twins(rgb: Array, copy: Box, source: Box, flagged: list[Box]) -> Iterator[Exhibit]:
    def difference_from(other: Box) -> Picture:
        return picture(views.difference(*(shrunk(_grey(rgb, box), _CROP_PIXELS) for box in (copy, other))))

    size: Size = "half" if copy.w > 3 * copy.h else "small"
    yield Exhibit("The copy", "The solid box.", _crop(rgb, copy), size)
    yield Exhibit("Its source", "The dashed box.", _crop(rgb, source), size)
    yield Exhibit("Their difference", "The paler, the more exact the copy.", difference_from(source), size)
    if other := look_alike(_grey(rgb, _frame(rgb)), copy, flagged):
        yield Exhibit("For comparison", "Its difference from the next closest print.", difference_from(other), size)


def _seams(rgb: Array, band: Box) -> Iterator[Exhibit]:
    whole = _frame(rgb)
    reach = whole.w / 16 + 4
    for title, y in (("Upper seam", band.y), ("Lower seam", band.bottom)):
        if whole.h / 100 < y < whole.h * 99 / 100:
            seam = Box(band.x, y, band.w, 0)
            area = seam.padded(0, reach).clipped(whole.w, whole.h)
            reading = "Contrast raised. Compare the paper above and below the two side marks."
            yield from _aided(rgb, area, [mark(seam, area, "seam")], (_Aid(title, reading, views.faint_tones),))


def _gaps(rgb: Array, box: Box, scale: float) -> Exhibit:
    if box.h > box.w:  # the page lies on its side
        rgb, box = np.rot90(rgb), Box(box.y, rgb.shape[1] - box.right, box.h, box.w)
    area = box.padded(7 * box.h, 0.9 * box.h).clipped(rgb.shape[1], rgb.shape[0])
    nearby = Box(0, box.y, rgb.shape[1], box.h).padded(0, 8 * box.h).clipped(rgb.shape[1], rgb.shape[0])
    found, usual = gaps_around(_grey(rgb, nearby), box.moved(0, -nearby.y))
    marks = [
        mark(gap, area, "gap" if gap.overlap(box) > 0.5 else "usual", f"{gap.w / scale:.0f}")
        for gap in (gap.moved(0, nearby.y) for gap in found)
        if gap.overlap(area) == 1
    ]
    reading = "Widths in pixels, bold where the finding is."
    if usual is not None:
        reading += f" In the lines nearby, such a gap is usually {usual / scale:.0f}."
    return Exhibit("The gaps, measured", reading, _crop(rgb, area, marks or [mark(box, area)]), "full")
