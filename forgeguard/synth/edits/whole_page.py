"""Edits that span a page: splicing (T5), watermark removal (T6), generation (T8), and their honest look-alikes."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from forgeguard.geometry import Array, Box
from forgeguard.page.ink import paper_shade
from forgeguard.results import Category
from forgeguard.synth import marks
from forgeguard.synth.chance import pick, white_noise
from forgeguard.synth.channels import random_save
from forgeguard.synth.edits.brushes import blend, grey_of, paper_colour
from forgeguard.synth.edits.sheet import Forgery, Materials, Sheet, pick_span

_RESAMPLERS = (cv2.INTER_LINEAR, cv2.INTER_CUBIC, cv2.INTER_LANCZOS4)


def splice(sheet: Sheet, rng: Generator, materials: Materials) -> Forgery | None:
    if not materials.donor:
        return None
    rows, columns = sheet.rgb.shape[:2]
    donor = materials.donor(rng).rgb
    resampler = cv2.INTER_AREA if donor.shape[1] > columns and rng.random() < 0.6 else pick(rng, _RESAMPLERS)
    donor = cv2.resize(donor, (columns, max(donor.shape[0] * columns // donor.shape[1], 1)), interpolation=resampler)
    height = int(min(max(rows * rng.uniform(0.1, 0.35), columns * 0.2), 0.7 * rows, donor.shape[0]))
    part = pick(rng, ("header", "body", "footer"))
    top = {"header": 0, "footer": rows - height, "body": int(rng.integers(rows - height))}[part]
    box = Box.from_edges(0, _between_lines(sheet.rgb, top), columns, _between_lines(sheet.rgb, top + height))
    if not 16 < box.h <= donor.shape[0]:
        return None
    spare = donor.shape[0] - box.h
    within = min(_between_lines(donor, int(rng.integers(spare + 1))), spare)
    start = {"header": 0, "footer": spare, "body": within}[part]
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
    mark = _Watermark.for_sheet(sheet, rng)
    mask = (mark.alpha > 0.25 * mark.alpha.max()).astype(np.uint8)
    if mask.mean() < 0.01:
        return None
    plain, marked = sheet.rgb, mark.laid_on(sheet.rgb)
    if rng.random() < 0.35:  # the forger had only a saved copy of the marked page
        plain, marked = map(random_save(rng).round_trip, (plain, marked))
    method = pick(rng, ("inpaint", "inpaint", "levels", "levels", "fill", "fill", "unblend", "unblend", "unblend"))
    wide = cv2.dilate(mask, np.ones((pick(rng, (1, 3, 5, 7)),) * 2, np.uint8))
    is_pale = grey_of(marked) > paper_shade(grey_of(plain)) * (1 - mark.alpha.max()) * rng.uniform(0.7, 0.92)
    if method == "inpaint":
        rgb = cv2.inpaint(marked, wide & is_pale if rng.random() < 0.7 else wide, 2, cv2.INPAINT_TELEA)
    elif method == "unblend":
        # The forger's estimate of the mark is a little off in strength and place.
        alpha = np.roll(mark.alpha, rng.integers(-1, 2, 2) * (rng.random() < 0.6), (0, 1)) * rng.uniform(0.85, 1.12)
        rgb = replace(mark, alpha=alpha.astype(np.float32)).taken_off(marked)
    else:
        if method == "levels" and rng.random() < 0.4:
            wide[Box(*cv2.boundingRect(mask)).slices] = 1
        rgb = marked.copy()
        blend(rgb, sheet.box, _bare_paper(plain, rng), (wide & is_pale).astype(np.float32))
    changed = (cv2.absdiff(grey_of(rgb), grey_of(plain)) > 2).astype(np.uint8)
    return Forgery(rgb, Category.T6, (Box(*cv2.boundingRect(mask)),), method, mask=changed) if changed.any() else None


def _bare_paper(rgb: Array, rng: Generator) -> Array:
    """One colour, or the paper's shade from place to place; with or without grain."""
    paper = (paper_colour(rgb[::4, ::4].copy()) + rng.normal(0, 1)).astype(np.float32)
    if rng.random() < 0.4:
        shade = paper_shade(grey_of(rgb)).astype(np.float32)[..., None]
        paper = paper * shade / max(np.median(shade[::8, ::8]), 1)
    return paper + white_noise(rng, rgb.shape[:2])[..., None] * pick(rng, (0, 0, rng.uniform(0.5, 3)))


def generate_page(sheet: Sheet, rng: Generator, materials: Materials) -> Forgery | None:
    if not materials.regenerate:
        return None
    return Forgery(materials.regenerate(sheet.rgb, sheet.box), Category.T8, (), "autoencoder")


def watermarked(sheet: Sheet, rng: Generator) -> Sheet:
    """Still genuine."""
    return replace(sheet, rgb=_Watermark.for_sheet(sheet, rng).laid_on(sheet.rgb))


def redacted(sheet: Sheet, rng: Generator) -> Sheet:
    """Still genuine: a plain bar hides text openly."""
    rgb = sheet.rgb.copy()
    if chosen := pick_span(sheet, rng, part_share=0):
        rgb[chosen[1].padded(rng.uniform(2, 8)).slices] = pick(rng, (0, 0, 0, 30, 90))
    return replace(sheet, rgb=rgb)


@dataclass(frozen=True)
class _Watermark:
    colour: Array
    alpha: Array  # at each pixel of the sheet
    veils: bool  # it lies over the print and pales it, where ink would only darken

    @classmethod
    def for_sheet(cls, sheet: Sheet, rng: Generator) -> "_Watermark":
        rows, columns = sheet.rgb.shape[:2]
        mark = marks.watermark(rng, 500, 500)
        scale = sheet.page_width * rng.uniform(0.45, 1) / max(mark.shape[:2])
        x, y = rng.uniform(0.25, 0.75, 2) * ((columns, rows) - scale * np.array(mark.shape[1::-1]))
        alpha = cv2.warpAffine(mark[..., 3], np.array([[scale, 0, x], [0, scale, y]]), (columns, rows))
        colour = mark[..., :3].reshape(-1, 3)[mark[..., 3].argmax()].astype(np.float32)
        return cls(colour, alpha.astype(np.float32) * (rng.uniform(0.12, 0.5) / 255), rng.random() < 0.5)

    def laid_on(self, rgb: Array) -> Array:
        gain, offset = self._effect()
        return (rgb * gain + offset + 0.5).astype(np.uint8)

    def taken_off(self, rgb: Array) -> Array:
        gain, offset = self._effect()
        return np.clip((rgb - offset) / gain + 0.5, 0, 255).astype(np.uint8)

    def _effect(self) -> tuple[Array, Array | float]:
        alpha = self.alpha[..., None]
        return (1 - alpha, alpha * self.colour) if self.veils else (1 - alpha * (1 - self.colour / 255), 0.0)


def _between_lines(rgb: Array, row: int, reach: int = 25) -> int:
    if row <= 0 or row >= rgb.shape[0]:
        return row
    top = max(row - reach, 1)
    return top + int(cv2.blur(rgb[top : row + reach, :, 1].std(axis=1)[:, None], (1, 5)).argmin())
