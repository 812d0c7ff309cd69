"""An endless supply of training crops: cut from genuine pages, forged, and sent through a channel."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
from numpy.random import Generator

from forgeguard.geometry import Array, Box
from forgeguard.page.network_input import Trace, network_input
from forgeguard.results import Category
from forgeguard.synth.augment import augment
from forgeguard.synth.chance import pick, pick_some
from forgeguard.synth.channels import Channel, Table, random_channel, random_save
from forgeguard.synth.edits import Forgery, Materials, Sheet, forge, redacted, watermarked
from forgeguard.train.cuts import cut, extended, place_on, window_around
from forgeguard.train.inked import inked
from forgeguard.train.redrawn import RedrawnTile
from forgeguard.train.scanners import cleaned_up, rescanned, toned, without_colour
from forgeguard.train.targets import targets
from forgeguard.train.wear import worn

_CHANNELS = ["lossless"] * 3 + ["resaved"] * 10 + ["messenger"] * 6 + ["screenshot"]
_RETOUCHES = ("brightness", "contrast", "shadow", "blur", "noise")
_SMALLEST_TEXT = 8  # pixels; no channel shrinks type further
_PIXELS_PER_EDIT = 22_000


@dataclass(frozen=True)
class Diet:
    """What a network's crops show, as shares of them."""

    small_edits: Sequence[Category] = tuple(map(Category, ["T1"] * 2 + ["T2", "T7"] * 5 + ["T3"] * 4 + ["T4"] * 3))
    page_wide: float = 0.25  # a seam, or a removed watermark
    inked: float = 0.07  # with a stamp or a signature that is genuine
    redrawn: float = 0.28  # cut from the autoencoder's tiles
    wholly_generated: bool = False  # whether those are redrawn throughout, or in a few fields


Crop = tuple[Array, Array, Array]  # its pixels, and each cell's trace and weight


class Crops(ABC):
    @abstractmethod
    def endless(self, rng: Generator, size: Box) -> Iterator[Crop]: ...

    def batch(self, rng: Generator, count: int, size: Box) -> list[Array]:
        """Planes, colour, traces and weights, each stacked."""
        crops = islice(self.endless(rng, size), count)
        return [np.stack(part) for part in zip(*((*network_input(rgb), *rest) for rgb, *rest in crops), strict=True)]


@dataclass
class CropSource(Crops):
    sheets: Sequence[Sheet]
    shares: Array  # how often each sheet is drawn; sums to 1
    redrawn: Sequence[RedrawnTile] = ()
    signatures: Sequence[Array] = ()
    tables: tuple[Table, ...] | None = None
    diet: Diet = Diet()

    def endless(self, rng: Generator, size: Box) -> Iterator[Crop]:
        """A wholly generated crop is followed by its original, so that the print itself teaches nothing."""
        while True:
            seed = rng.integers(2**62)
            crop = self._crop(np.random.default_rng(seed), size)
            yield crop
            if self.diet.wholly_generated and (crop[1] == Trace.GENERATED).all():
                yield self._crop(np.random.default_rng(seed), size, as_scanned=True)

    def _crop(self, rng: Generator, size: Box, as_scanned: bool = False) -> Crop:
        index, (editor,) = self._draw(rng), rng.spawn(1)
        tile = pick(rng, self.redrawn) if self.redrawn and rng.random() < self.diet.redrawn else None
        channel = self.channel(rng, tile.sheet if tile else self.sheets[index])
        sent = Box(0, 0, round(size.w / channel.scale), round(size.h / channel.scale))
        if tile and self.diet.wholly_generated:
            rgb, forgeries = self._wholly_generated(editor, tile, sent, as_scanned)
        elif tile:
            rgb, forgeries = self._partly_generated(editor, tile, sent)
        else:
            rgb, forgeries = self._edited(editor, self._cut(editor, index, sent), index)
        traces, weights = targets(forgeries, rgb, size)
        if rng.random() < 0.06:
            rgb = augment(rng, rgb, pick_some(rng, _RETOUCHES, 2)).pixels
        rgb = channel.apply(without_colour(rgb) if rng.random() < 0.15 else rgb).pixels
        rgb = extended(rgb[size.slices], size)
        # Mirrored print keeps a network from learning its few real pages by heart. The second look is upside down.
        down, across = pick(rng, [(1, 1)] * 10 + [(1, -1)] * 3 + [(-1, -1)] * 7)
        return rgb[::down, ::across].copy(), traces[::down, ::across], weights[::down, ::across]

    def channel(self, rng: Generator, sheet: Sheet) -> Channel:
        channel = random_channel(rng, pick(rng, _CHANNELS), self.tables)
        scale = rng.uniform(0.4, 0.6) if channel.scale < 1 and rng.random() < 0.15 else channel.scale
        return replace(channel, frame=0, scale=max(scale, min(_SMALLEST_TEXT / sheet.text_height, 1)))

    def _draw(self, rng: Generator) -> int:
        return int(rng.choice(len(self.sheets), p=self.shares))

    def _cut(self, rng: Generator, index: int, size: Box) -> Sheet:
        sheet = self.sheets[index]
        scale = np.clip(rng.uniform(0.6, 1.3), 9 / sheet.text_height, 1.3) if rng.random() < 0.2 else 1
        crop = cut(sheet, place_on(sheet, rng), size, rng, scale)
        if sheet.digital:
            is_saved = rng.random() < 0.55
            return replace(crop, rgb=random_save(rng, self.tables).round_trip(crop.rgb)) if is_saved else crop
        choice = rng.random() - self.diet.inked
        if choice < 0:
            crop = replace(crop, rgb=inked(crop, rng, self.signatures, 1, blur=rng.uniform(0.7, 1.3)))
        elif choice < 0.1:
            crop = replace(crop, rgb=worn(crop, rng))
        elif choice < 0.15:
            crop = replace(crop, rgb=cleaned_up(crop.rgb, rng))
        return replace(crop, rgb=rescanned(crop.rgb, rng, thoroughly=choice < 0.1)) if choice < 0.35 else crop

    def _edited(self, rng: Generator, sheet: Sheet, index: int) -> tuple[Array, list[Forgery]]:
        size, choice = sheet.box, rng.random()

        def donor(rng: Generator) -> Sheet:
            # Sheets come in order of their source, and a forger borrows from a like document.
            other = (
                (index + pick(rng, (-4, -3, -2, 2, 3, 4))) % len(self.sheets) if rng.random() < 0.5 else self._draw(rng)
            )
            zoom = pick(rng, (1, rng.uniform(0.6, 1.4), rng.uniform(0.8, 1.2)))
            return self._cut(rng, other, Box(0, 0, round(size.w * zoom), round(size.h * zoom)))

        if rng.random() < 0.03:
            sheet = redacted(sheet, rng)
        if choice < self.diet.page_wide:
            categories = [Category.T5 if rng.random() < 0.55 else Category.T6]
        else:
            sheet = watermarked(sheet, rng) if rng.random() < 0.09 else sheet
            categories = self._small_edits(rng, sheet) if choice < 0.9 else []
        return forged(rng, sheet, categories, Materials(donor, None, self.signatures))

    def _wholly_generated(
        self, rng: Generator, tile: RedrawnTile, size: Box, as_scanned: bool
    ) -> tuple[Array, list[Forgery]]:
        window = window_around(Box(0, 0, tile.area.w, tile.area.h).centre, size, tile.area, rng)
        original, redrawn = toned_alike(rng, tile.sheet.rgb[tile.area.slices], tile.pixels, window, size)
        if as_scanned:
            return cleaned_up(original, rng) if rng.random() < 0.2 else original, []
        return redrawn, [Forgery(redrawn, Category.T9, (size,), "autoencoder")]

    def _partly_generated(self, rng: Generator, tile: RedrawnTile, size: Box) -> tuple[Array, list[Forgery]]:
        """A few of the tile's fields, or all of it, among its surroundings."""
        window = window_around(tile.area.centre, size, tile.sheet.box, rng)
        original, redrawn = toned_alike(rng, tile.sheet.rgb, tile.in_place(), window, size)
        if rng.random() < 0.3:
            block = tile.area.moved(-window.x, -window.y).clipped(size.w, size.h)
            return redrawn, [Forgery(redrawn, Category.T9, (block,), "autoencoder")]
        sheet = replace(tile.with_its_fields().cropped(window), rgb=original)
        materials = Materials(regenerate=lambda _, box: redrawn[box.slices])
        others = [] if tile.retyped else self._small_edits(rng, sheet)[:1]
        return forged(rng, sheet, [Category.T9] * int(rng.integers(1, 7)) + others, materials)

    def _small_edits(self, rng: Generator, sheet: Sheet) -> list[Category]:
        count = rng.integers(1, 3 + min(sheet.box.area // _PIXELS_PER_EDIT, 6)) if self.diet.small_edits else 0
        categories = [pick(rng, self.diet.small_edits) for _ in range(count)]
        # Nothing tells typed text from a render's own.
        return [category for category in categories if not (sheet.digital and category in (Category.T1, Category.T3))]


def toned_alike(rng: Generator, original: Array, redrawn: Array, window: Box, size: Box) -> list[Array]:
    pair = np.vstack([extended(rgb[window.slices], size) for rgb in (original, redrawn)])
    return np.vsplit(toned(pair, rng) if rng.random() < 0.4 else pair, 2)


def forged(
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
