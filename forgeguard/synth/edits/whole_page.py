"""Edits that span a page: splicing (T5), watermark removal (T6), generation (T8), and their honest look-alikes."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from forgeguard.geometry import Array, Box
from forgeguard.page.ink import paper_shade
from forgeguard.results import Category
from forgeguard.synth import marks
from forgeguard.synth.chance import pick
from forgeguard.synth.edits.brushes import blend, grey_of, paper_colour
from forgeguard.synth.edits.sheet import Forgery, Materials, Sheet, pick_span


def splice(sheet: Sheet, rng: Generator, materials: Materials) -> Forgery | None:
    if not materials.donor:
        return None
    rows, columns = sheet.rgb.shape[:2]
    donor = materials.donor(rng).rgb
    donor = cv2.resize(
        donor, (columns, max(donor.shape[0] * columns // donor.shape[1], 1)), interpolation=cv2.INTER_AREA
    )
    height = int(min(max(rows * rng.uniform(0.1, 0.35), columns * 0.2), 0.7 * rows, donor.shape[0]))
    part = pick(rng, ("header", "body", "footer"))
    top = {"header": 0, "footer": rows - height, "body": int(rng.integers(rows - height))}[part]
    box = Box.from_edges(0, _between_lines(sheet.rgb, top), columns, _between_lines(sheet.rgb, top + height))
    if not 16 < box.h <= donor.shape[0]:
        return None
    spare = donor.shape[0] - box.h
    start = {"header": 0, "footer": spare, "body": min(_between_lines(donor, int(rng.integers(spare + 1))), spare)}[
        part
    ]
    band = donor[start : start + box.h]
    if grey_of(band).std() < 8:
        return None
    method = pick(rng, ("plain", "toned", "toned", "toned+feathered"))
    if "toned" in method:
        band = (
            band * paper_colour(sheet.rgb[box.slices][::3, ::3].copy()) / (paper_colour(band[::3, ::3].copy()) + 1e-3)
        )
    depth = np.minimum(np.arange(box.h) + 1, box.h - np.arange(box.h))[:, None]
    rgb = sheet.rgb.copy()
    blend(rgb, box, band, np.minimum(depth / (rng.uniform(3, 10) if "feathered" in method else 1), 1))
    return Forgery(rgb, Category.T5, (box,), f"{part}+{method}")


def remove_watermark(sheet: Sheet, rng: Generator, materials: Materials) -> Forgery | None:
    marked, colour, alpha = _with_watermark(sheet, rng)
    mask = (alpha > 0.25 * alpha.max()).astype(np.uint8)
    if mask.mean() < 0.01:
        return None
    method = pick(rng, ("inpaint", "levels", "fill", "unblend", "unblend"))
    wide = cv2.dilate(mask, np.ones((pick(rng, (1, 3, 5)),) * 2, np.uint8))
    grey = grey_of(marked)
    is_pale = grey > paper_shade(grey_of(sheet.rgb)) * (1 - alpha.max()) * rng.uniform(0.75, 0.92)
    rgb = marked.copy()
    if method == "inpaint":
        rgb = cv2.inpaint(marked, wide & is_pale if rng.random() < 0.7 else wide, 2, cv2.INPAINT_TELEA)
    elif method == "unblend":
        # The forger's estimate of the mark is a little off in strength and place.
        guess = np.roll(alpha, rng.integers(-1, 2, 2), (0, 1))[..., None] * rng.uniform(0.85, 1.12)
        rgb = np.clip(marked / (1 - guess * (1 - colour / 255)) + 0.5, 0, 255).astype(np.uint8)
    else:
        where = wide > 0
        if method == "levels":
            where[Box(*cv2.boundingRect(mask)).slices] = rng.random() < 0.4
            where |= wide > 0
        rgb[where & is_pale] = np.clip(paper_colour(sheet.rgb[::4, ::4].copy()) + rng.normal(0, 1), 0, 255)
    changed = (cv2.absdiff(grey_of(rgb), grey_of(sheet.rgb)) > 2).astype(np.uint8)
    return Forgery(rgb, Category.T6, (Box(*cv2.boundingRect(mask)),), method, mask=changed) if changed.any() else None


def generate_page(sheet: Sheet, rng: Generator, materials: Materials) -> Forgery | None:
    if not materials.regenerate:
        return None
    return Forgery(materials.regenerate(sheet.rgb, sheet.box), Category.T8, (), "autoencoder")


def watermarked(sheet: Sheet, rng: Generator) -> Sheet:
    """Still genuine."""
    return replace(sheet, rgb=_with_watermark(sheet, rng)[0])


def redacted(sheet: Sheet, rng: Generator) -> Sheet:
    """Still genuine: a plain bar hides text openly."""
    rgb = sheet.rgb.copy()
    if chosen := pick_span(sheet, rng, part_share=0):
        rgb[chosen[1].padded(rng.uniform(2, 8)).slices] = pick(rng, (0, 0, 0, 30, 90))
    return replace(sheet, rgb=rgb)


def _with_watermark(sheet: Sheet, rng: Generator) -> tuple[Array, Array, Array]:
    """The marked page, the mark's colour, and its opacity at each pixel."""
    rows, columns = sheet.rgb.shape[:2]
    mark = marks.watermark(rng, 500, 500)
    scale = sheet.page_width * rng.uniform(0.55, 0.9) / max(mark.shape[:2])
    x, y = (
        rng.uniform(0.25, 0.75) * (room - scale * size)
        for room, size in ((columns, mark.shape[1]), (rows, mark.shape[0]))
    )
    alpha = cv2.warpAffine(mark[..., 3], np.array([[scale, 0, x], [0, scale, y]]), (columns, rows))
    alpha = alpha.astype(np.float32) * (rng.uniform(0.15, 0.5) / 255)
    colour = mark[..., :3].reshape(-1, 3)[mark[..., 3].argmax()].astype(np.float32)
    return (sheet.rgb * (1 - alpha[..., None] * (1 - colour / 255)) + 0.5).astype(np.uint8), colour, alpha


def _between_lines(rgb: Array, row: int, reach: int = 25) -> int:
    if row <= 0 or row >= rgb.shape[0]:
        return row
    top = max(row - reach, 1)
    return top + int(cv2.blur(rgb[top : row + reach, :, 1].std(axis=1)[:, None], (1, 5)).argmin())
