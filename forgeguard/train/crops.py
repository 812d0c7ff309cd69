"""An endless supply of training crops: cut from genuine pages, forged, and sent through a channel."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from forgeguard.geometry import Array, Box
from forgeguard.page.network_input import network_input
from forgeguard.results import Category
from forgeguard.synth.chance import pick
from forgeguard.synth.channels import Table, random_channel
from forgeguard.synth.edits import Forgery, Materials, Sheet, forge, redacted, watermarked
from forgeguard.train.inked import inked
from forgeguard.train.scanners import rescanned, toned, without_colour
from forgeguard.train.sources import RedrawnTile
from forgeguard.train.targets import targets

_SMALL_EDITS = [Category.T1] + [Category.T2] * 5 + [Category.T3] * 3 + [Category.T4] * 3 + [Category.T7] * 3
_CHANNELS = ["lossless"] * 4 + ["resaved"] * 10 + ["messenger"] * 5 + ["screenshot"]
_REDRAWN_SHARE = 0.2


@dataclass(frozen=True)
class Place:
    sheet: int
    x: float
    y: float


@dataclass(frozen=True)
class Crop:
    rgb: Array
    traces: Array
    weights: Array
    place: Place | None


@dataclass
class CropSource:
    sheets: Sequence[Sheet]
    shares: Array  # how often each sheet is drawn; sums to 1
    redrawn: Sequence[RedrawnTile]
    signatures: Sequence[Array] = ()
    tables: tuple[Table, ...] | None = None

    def batch(
        self, rng: Generator, count: int, rows: int, columns: int, retry: Place | None = None
    ) -> tuple[list[Array], list[Place | None]]:
        """Planes, colour, traces and weights, each stacked; and where each crop came from. One is cut at `retry`."""
        crops = [self.crop(rng, rows, columns, None if number else retry) for number in range(count)]
        parts = zip(*((*network_input(c.rgb), c.traces, c.weights) for c in crops), strict=True)
        return [np.stack(part) for part in parts], [crop.place for crop in crops]

    def crop(self, rng: Generator, rows: int, columns: int, place: Place | None = None) -> Crop:
        channel = replace(random_channel(rng, pick(rng, _CHANNELS), self.tables), frame=0)
        sent = Box(0, 0, round(columns / channel.scale), round(rows / channel.scale))
        if not place and self.redrawn and rng.random() < _REDRAWN_SHARE:
            rgb, forgeries = self._redrawn(rng, sent)
        else:
            place = place or self._place(rng)
            rgb, forgeries = self._edited(rng, self._cut(rng, place, sent))
        rgb = channel.apply(without_colour(rgb) if rng.random() < 0.15 else rgb).pixels
        rgb = _extended(rgb[:rows, :columns], rows, columns)
        traces, weights = targets(forgeries, sent, rows, columns)
        if rng.random() < 0.02:  # upside-down text
            rgb, traces, weights = (np.ascontiguousarray(part[::-1, ::-1]) for part in (rgb, traces, weights))
        return Crop(rgb, traces, weights, place)

    def _place(self, rng: Generator) -> Place:
        index = int(rng.choice(len(self.sheets), p=self.shares))
        sheet = self.sheets[index]
        if not sheet.lines or rng.random() < 0.08:
            return Place(index, rng.uniform(0, sheet.box.w), rng.uniform(0, sheet.box.h))
        return Place(index, *pick(rng, pick(rng, sheet.lines).words).box.centre)

    def _cut(self, rng: Generator, place: Place, size: Box) -> Sheet:
        sheet = self.sheets[place.sheet]
        x = int(np.clip(place.x - size.w * rng.uniform(0.2, 0.8), 0, max(sheet.box.w - size.w, 0)))
        y = int(np.clip(place.y - size.h * rng.uniform(0.2, 0.8), 0, max(sheet.box.h - size.h, 0)))
        if rng.random() < 0.6:  # most edited pages are saved again on their first JPEG grid
            x, y = x // 16 * 16, y // 16 * 16
        crop = sheet.cropped(size.moved(x, y))
        crop = replace(crop, rgb=_extended(crop.rgb, size.h, size.w))
        choice = 1 if sheet.digital else rng.random()
        if choice < 0.08:
            crop = replace(crop, rgb=inked(crop, rng, self.signatures, 1, blur=rng.uniform(0.7, 1.3)))
        return replace(crop, rgb=rescanned(crop.rgb, rng, thoroughly=choice < 0.16)) if choice < 0.36 else crop

    def _edited(self, rng: Generator, sheet: Sheet) -> tuple[Array, list[Forgery]]:
        size, choice = sheet.box, rng.random()
        materials = Materials(lambda rng: self._cut(rng, self._place(rng), size), signatures=self.signatures)
        if rng.random() < 0.03:
            sheet = redacted(sheet, rng)
        if choice < 0.17:
            categories = [Category.T5 if choice < 0.1 else Category.T6]
        else:
            sheet = watermarked(sheet, rng) if choice < 0.22 else sheet
            categories = [pick(rng, _SMALL_EDITS) for _ in range(rng.integers(1, 4 + size.area // 50_000))]
        if sheet.digital:  # nothing tells typed text from a render's own
            categories = [category for category in categories if category not in (Category.T1, Category.T3)]
        return _forged(rng, sheet, categories if choice < 0.88 else [], materials)

    def _redrawn(self, rng: Generator, size: Box) -> tuple[Array, list[Forgery]]:
        """A crop around a redrawn tile: untouched, redrawn in a few fields, or with the whole tile redrawn."""
        tile = pick(rng, self.redrawn)
        x, y = (
            max(start + int(rng.integers(min(room, 0), max(room, 0) + 1)), 0)
            for start, room in ((tile.box.x, tile.box.w - size.w), (tile.box.y, tile.box.h - size.h))
        )
        if rng.random() < 0.6:
            x, y = x // 8 * 8, y // 8 * 8
        window = size.moved(x, y)
        redrawn = tile.sheet.rgb.copy()
        redrawn[tile.box.slices] = tile.pixels
        pair = np.vstack([_extended(rgb[window.slices], size.h, size.w) for rgb in (tile.sheet.rgb, redrawn)])
        original, redrawn = np.vsplit(toned(pair, rng) if rng.random() < 0.4 else pair, 2)
        area = tile.box.moved(-x, -y).clipped(size.w, size.h)
        choice = rng.random()
        if choice < 0.12 or not area.area:
            return original, []
        if choice < (0.5 if area.area > 0.8 * size.area else 0.22):
            return redrawn, [Forgery(redrawn, Category.T9, (area,), "autoencoder")]
        sheet = replace(tile.sheet.cropped(window), rgb=original)
        materials = Materials(regenerate=lambda _, box: redrawn[box.slices])
        return _forged(rng, sheet, [Category.T9] * int(rng.integers(1, 3)), materials)


def _forged(
    rng: Generator, sheet: Sheet, categories: list[Category], materials: Materials
) -> tuple[Array, list[Forgery]]:
    """Each edit that finds room clear of the earlier ones."""
    forgeries: list[Forgery] = []
    for category in categories:
        forgery = forge(sheet, category, rng, materials, tries=4)
        if forgery and not any(forgery.boxes[0].shared_area(earlier.boxes[0]) for earlier in forgeries):
            forgeries.append(forgery)
            edited = forgery.boxes[0]
            sheet = replace(
                sheet, rgb=forgery.rgb, lines=tuple(a for a in sheet.lines if not a.box.shared_area(edited))
            )
    return sheet.rgb, forgeries


def _extended(rgb: Array, rows: int, columns: int) -> Array:
    below, beside = max(rows - rgb.shape[0], 0), max(columns - rgb.shape[1], 0)
    return cv2.copyMakeBorder(rgb, 0, below, 0, beside, cv2.BORDER_REFLECT_101)
