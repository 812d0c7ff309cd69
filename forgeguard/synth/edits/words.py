"""Edits to a digit, a word or a few words: copying (T1), overwriting (T2), erasing (T4), regenerating (T9)."""

import cv2
import numpy as np
from numpy.random import Generator

from forgeguard.geometry import Array, Box
from forgeguard.page.layout import Line
from forgeguard.results import Category
from forgeguard.synth.chance import pick
from forgeguard.synth.edits.brushes import blank_place, blend, cover, feather, paste
from forgeguard.synth.edits.lettering import typed, write
from forgeguard.synth.edits.sheet import Forgery, Materials, Sheet, pick_span


def copy_paste(sheet: Sheet, rng: Generator, materials: Materials) -> Forgery | None:
    chosen, replaced = pick_span(sheet, rng, part_share=0.55), pick_span(sheet, rng, part_share=0.55)
    if not chosen or not replaced:
        return None
    line, span = chosen
    if rng.random() < 0.12:
        span = _block_around(sheet, line)
    source = _with_margin(span, rng)
    scale = rng.uniform(0.92, 1.1) if rng.random() < 0.1 else 1
    width, height = round(source.w * scale), round(source.h * scale)
    over = replaced[1]
    target: Box | None = Box(
        over.x - (span.x - source.x), over.bottom - height + source.bottom - span.bottom, width, height
    )
    if rng.random() < 0.3 or abs(over.h - span.h) > 0.3 * span.h:
        target = blank_place(sheet.rgb, width, height, rng, near=over)
    if not target or not sheet.holds(source) or not sheet.holds(target) or target.shared_area(source):
        return None
    rgb = sheet.rgb.copy()
    method = paste(rgb, target, cv2.resize(sheet.rgb[source.slices], (width, height)), rng, materials.held_out)
    return Forgery(rgb, Category.T1, (target, source), method if scale == 1 else f"{method}+scaled")


def overwrite(sheet: Sheet, rng: Generator, materials: Materials) -> Forgery | None:
    if not (chosen := pick_span(sheet, rng)):
        return None
    line, span = chosen
    box = _with_margin(span, rng)
    if not sheet.holds(box):
        return None
    rgb = sheet.rgb.copy()
    if materials.donor and rng.random() < 0.12:
        pixels = borrowed_text(materials.donor(rng), box.w, box.h, rng)
        if pixels is None:
            return None
        return Forgery(rgb, Category.T2, (box,), "donor+" + paste(rgb, box, pixels, rng, materials.held_out))
    height = round(min(span.h, line.glyph_height * 1.1) * rng.uniform(0.88, 1.08))
    like = sheet.rgb[span.slices] if rng.random() < 0.5 else None
    coverage = np.pad(typed(rng, max(height, 6), span.w, materials.held_out, like, sheet.fonts), 2)
    rows, columns = coverage.shape
    lettering = Box(span.x - 2, round(span.centre[1] - rows / 2 + rng.normal(0, 0.04 * rows)), columns, rows)
    if not sheet.holds(lettering):
        return None
    method = cover(rgb, box, rng, materials.held_out)
    care = write(rgb, lettering, coverage, sheet.rgb[line.box.slices], rng)
    box = Box.around((box, lettering))
    if rng.random() < 0.08:
        blend(rgb, box, cv2.GaussianBlur(rgb[box.slices], (0, 0), rng.uniform(0.4, 1)), feather(box, 1))
        care += "+blurred"
    return Forgery(rgb, Category.T2, (box,), f"{method}+{care}")


def erase(sheet: Sheet, rng: Generator, materials: Materials) -> Forgery | None:
    if not (chosen := pick_span(sheet, rng, part_share=0.2)):
        return None
    line, span = chosen
    box = _with_margin(pick(rng, (span,) * 12 + (line.box,) * 3 + (_block_around(sheet, line),)), rng)
    if not sheet.holds(box):
        return None
    rgb = sheet.rgb.copy()
    return Forgery(rgb, Category.T4, (box,), cover(rgb, box, rng, materials.held_out))


def regenerate_field(sheet: Sheet, rng: Generator, materials: Materials) -> Forgery | None:
    if not materials.regenerate or not (chosen := pick_span(sheet, rng, part_share=0)):
        return None
    span = chosen[1]
    box = span.padded(rng.uniform(2, 3 + 0.3 * span.h)).clipped(sheet.box.w, sheet.box.h)
    if span.w < 1.2 * span.h:
        return None
    rgb = sheet.rgb.copy()
    radius = pick(rng, (0, 0, 1, 2, 4))
    blend(rgb, box, materials.regenerate(sheet.rgb, box), feather(box, radius))
    return Forgery(rgb, Category.T9, (box,), "autoencoder+feathered" if radius else "autoencoder")


def borrowed_text(donor: Sheet, width: int, height: int, rng: Generator) -> Array | None:
    """Text cut from another page and scaled to this size."""
    if not (chosen := pick_span(donor, rng, part_share=0)):
        return None
    cut = chosen[1].padded(2)
    cut = Box(cut.x, cut.y, round(cut.h * width / height), cut.h)
    if not donor.holds(cut) or cut.w > 1.5 * chosen[1].w:
        return None
    return cv2.resize(
        donor.rgb[cut.slices], (width, height), interpolation=pick(rng, (cv2.INTER_AREA, cv2.INTER_CUBIC))
    )


def _block_around(sheet: Sheet, line: Line) -> Box:
    return Box.around(other.box for other in sheet.lines if other.box.shared_area(line.box.padded(0, line.box.h)))


def _with_margin(span: Box, rng: Generator) -> Box:
    share = pick(rng, (0.1, 0.1, 0.1, 0.25))
    return span.padded(rng.uniform(1, 2 + share * span.h), rng.uniform(1, 2 + (share + 0.05) * span.h))
