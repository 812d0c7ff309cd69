"""T3: text, a stamp or a signature added to a page that had already been scanned."""

import cv2
import numpy as np
from numpy.random import Generator

from forgeguard.geometry import Array, Box
from forgeguard.results import Category
from forgeguard.synth import marks
from forgeguard.synth.chance import pick
from forgeguard.synth.edits.brushes import blank_place, blend, paper_colour, paste
from forgeguard.synth.edits.lettering import typed, write
from forgeguard.synth.edits.sheet import Forgery, Materials, Sheet
from forgeguard.synth.edits.words import borrowed_text

_PEN_INKS = ((20, 20, 25), (25, 40, 140), (15, 25, 90), (40, 60, 170), (60, 60, 70))


def insert(sheet: Sheet, rng: Generator, materials: Materials) -> Forgery | None:
    # A stamp placed on a render is how honest offices sign digital documents.
    kind = "text" if sheet.digital else pick(rng, ("text", "text", "stamp", "signature"))
    return _insert_text(sheet, rng, materials) if kind == "text" else _insert_mark(sheet, rng, materials, kind)


def _insert_text(sheet: Sheet, rng: Generator, materials: Materials) -> Forgery | None:
    if not sheet.lines:
        return None
    line = pick(rng, sheet.lines)
    height = max(round(line.glyph_height * rng.uniform(0.8, 1.3)), 7)
    width = min(round(height * rng.uniform(0.7, 12)), sheet.box.w * 3 // 4)
    like = sheet.rgb[line.box.slices] if rng.random() < 0.3 else None
    coverage = np.pad(typed(rng, height, width, materials.held_out, like, sheet.fonts), 2)
    rows, columns = coverage.shape
    box: Box | None = Box(line.box.right + int(rng.integers(2, height)), line.box.bottom - rows + 2, columns, rows)
    if rng.random() < 0.7:
        box = blank_place(sheet.rgb, columns, rows, rng, near=line.box)
    if not box or not sheet.holds(box):
        return None
    rgb = sheet.rgb.copy()
    if materials.donor and rng.random() < 0.15:
        if (pixels := borrowed_text(materials.donor(rng), columns, rows, rng)) is None:
            return None
        method = "donor+" + paste(rgb, box, pixels, rng, materials.held_out)
    else:
        method = write(rgb, box, coverage, sheet.rgb[line.box.slices], rng)
    return Forgery(rgb, Category.T3, (box,), f"text+{method}", "text")


def random_mark(sheet: Sheet, rng: Generator, materials: Materials, kind: str) -> Array:
    """A stamp or a signature, as RGBA, of a size that suits the sheet."""
    size = int(np.clip(sheet.text_height * rng.uniform(4, 17), 60, 0.6 * sheet.page_width + 60))
    if kind == "stamp":
        mark = marks.stamp(rng, size, materials.held_out)
    elif materials.signatures and rng.random() < 0.6:
        mark = _lifted(pick(rng, materials.signatures), size, rng)
    else:
        mark = marks.signature(rng, size)
    if rng.random() < 0.3:
        mark[..., :3] = rng.integers(10, 80)
    return mark


def _insert_mark(sheet: Sheet, rng: Generator, materials: Materials, kind: str) -> Forgery | None:
    mark = random_mark(sheet, rng, materials, kind)
    if rng.random() < 0.3:
        mark = cv2.GaussianBlur(mark, (0, 0), rng.uniform(0.3, 0.8))
    elif rng.random() < 0.3:  # clip art, which no paper has ever roughened
        mark[..., 3] = cv2.convertScaleAbs(mark[..., 3], alpha=rng.uniform(1.3, 2.2))
    rows, columns = mark.shape[:2]
    x, y = (int(rng.integers(min(room, 0), max(room, 0) + 1)) for room in (sheet.box.w - columns, sheet.box.h - rows))
    place = (blank_place(sheet.rgb, columns, rows, rng) if rng.random() < 0.5 else None) or Box(x, y, columns, rows)
    box = place.clipped(sheet.box.w, sheet.box.h)
    mark = mark[box.moved(-place.x, -place.y).slices].astype(np.float32)
    alpha = mark[..., 3] / 255 * min(rng.uniform(0.55, 1.1), 1)
    if alpha.max() < 0.3:
        return None
    rgb = sheet.rgb.copy()
    method = pick(rng, ("over", "multiply") * 4 + ("cut-out", "on-paper"))
    if method == "on-paper":  # pasted with the paper that it was scanned on
        blend(rgb, box, np.minimum(paper_colour(rgb[box.slices]) + rng.normal(5, 8), 255))
    if method == "cut-out":
        alpha = (alpha > 0.3).astype(np.float32)
    blend(rgb, box, mark[..., :3] * (rgb[box.slices] / 255 if method == "multiply" else 1), alpha)
    return Forgery(rgb, Category.T3, (box,), f"{kind}+{method}", kind)


def _lifted(picture: Array, width: int, rng: Generator) -> Array:
    """A scanned signature as RGBA, with its paper made transparent."""
    paper = float(np.median(picture))
    alpha = np.clip(
        (paper - 15 - picture) / max(paper - 15 - np.percentile(picture, 0.5), 1) * rng.uniform(1, 1.8), 0, 1
    )
    alpha = alpha[Box(*cv2.boundingRect((alpha > 0.4).astype(np.uint8))).slices]
    alpha = cv2.resize(alpha, (width, max(width * alpha.shape[0] // alpha.shape[1], 8)), interpolation=cv2.INTER_AREA)
    return np.dstack([np.full((*alpha.shape, 3), pick(rng, _PEN_INKS)), alpha * 255]).astype(np.uint8)
