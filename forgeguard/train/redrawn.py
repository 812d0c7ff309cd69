"""Tiles of genuine pages beside an autoencoder's version of them, for T8 and T9."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from forgeguard.geometry import Array, Box
from forgeguard.page.layout import Line, Word
from forgeguard.results import Category
from forgeguard.synth.autoencoder import MODEL, SECOND_MODEL
from forgeguard.synth.chance import pick
from forgeguard.synth.edits import Materials, Sheet, forge
from forgeguard.train.cuts import cut, extended, place_on, window_around
from forgeguard.train.scanners import resampled

_SURROUNDINGS = (256, 192)  # pixels; a network that met tiles only without them would expect none on a whole page


@dataclass(frozen=True)
class RedrawnTile:
    sheet: Sheet  # untouched, with the tile's surroundings
    area: Box  # of the tile on it
    pixels: Array
    retyped: tuple[Line, ...] = ()  # where in the tile the autoencoder was given new text, as an inpainter writes

    def with_its_fields(self) -> Sheet:
        """The sheet, whose only lines are those that were redrawn."""
        tile = self.sheet.cropped(self.area)
        lines = replace(tile, lines=self.retyped or tile.lines).lines_moved(self.area.x, self.area.y)
        return replace(self.sheet, lines=lines)

    def in_place(self) -> Array:
        rgb = self.sheet.rgb.copy()
        rgb[self.area.slices] = self.pixels
        return rgb


def redrawn_tile(sheet: Sheet, size: Box, rng: Generator, round_trip: Callable[[Array, str], Array]) -> RedrawnTile:
    # Generators draw small pages, whatever the scanner's resolution would have been.
    scale = 1 if rng.random() < 0.5 else float(np.clip(rng.uniform(7, 30) / sheet.text_height, 0.3, 1.5))
    wide = size.padded(*_SURROUNDINGS)
    around = cut(sheet, place_on(sheet, rng), Box(0, 0, wide.w, wide.h), rng, scale)
    area = window_around(place_on(around, rng), size, around.box, rng)
    tile = around.cropped(area)
    drawn, retyped = _with_new_text(tile, rng) if rng.random() < 0.55 else (tile.rgb, ())
    # An inpainter works on a window of its own, often enlarged, whose grid is not the page's.
    left, top = (rng.integers(8, size=2) * (rng.random() < 0.4)).tolist()
    shifted = cv2.copyMakeBorder(drawn, top, 8 - top, left, 8 - left, cv2.BORDER_REFLECT) if left + top else drawn
    zoom = pick(rng, (1, 1, 1, 1, 1, 1, 0.75, 1.5))
    rows, columns = shifted.shape[:2]
    window = resampled(shifted, round(columns * zoom), round(rows * zoom), rng)
    pixels = resampled(round_trip(window, pick(rng, (MODEL, MODEL, MODEL, SECOND_MODEL))), columns, rows, rng)
    return RedrawnTile(around, area, extended(pixels[top : top + size.h, left : left + size.w], size), retyped)


def _with_new_text(sheet: Sheet, rng: Generator) -> tuple[Array, tuple[Line, ...]]:
    boxes: list[Box] = []
    for _ in range(20):
        forgery = forge(sheet, Category.T2, rng, Materials(), tries=2)
        if forgery and not any(forgery.boxes[0].padded(12).shared_area(box) for box in boxes):
            boxes.append(forgery.boxes[0])
            sheet = replace(sheet, rgb=forgery.rgb)
    spans = [box.padded(-2) for box in boxes]
    return sheet.rgb, tuple(Line(span, (Word(span, (span, span)),), span.h) for span in spans)
