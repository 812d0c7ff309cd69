"""Genuine pages to train on, and the autoencoder's versions of some tiles of them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from forgeguard.config import load_config
from forgeguard.errors import ForgeGuardError
from forgeguard.geometry import Array, Box
from forgeguard.ingest.document import open_document
from forgeguard.page.ink import ink
from forgeguard.page.network_input import reduced
from forgeguard.page.origin import Origin, origin
from forgeguard.page.upright import upright_page
from forgeguard.synth.autoencoder import regenerate
from forgeguard.synth.chance import pick
from forgeguard.synth.edits import Sheet

_PAGES_PER_FILE = 3
_TILE = Box(0, 0, 256, 128)


@dataclass(frozen=True)
class RedrawnTile:
    sheet: Sheet  # the tile's surroundings; its lines are only those inside the tile
    box: Box
    pixels: Array

    @classmethod
    def within(cls, sheet: Sheet, box: Box, pixels: Array) -> "RedrawnTile":
        wide = box.padded(448).clipped(sheet.box.w, sheet.box.h)
        window = Box.from_edges(wide.x // 16 * 16, wide.y // 16 * 16, wide.right, wide.bottom)
        inner = box.moved(-window.x, -window.y)
        lines = sheet.cropped(box).lines_moved(inner.x, inner.y)
        return cls(replace(sheet, rgb=sheet.rgb[window.slices].copy(), lines=lines), inner, pixels)


def read_sheets(path: Path, rng: Generator) -> Iterator[Sheet]:
    """A file's first pages as the localiser would see them; none if it is not a document."""
    config = load_config()
    try:
        with open_document(path) as document:
            for number in range(1, min(document.page_count, _PAGES_PER_FILE) + 1):
                page = upright_page(document.page(number), config)
                rgb, _ = reduced(page.rgb, page.view(ink).text_height)
                if page.source.made_of != "image":  # people export and screenshot PDFs at every size
                    scale = rng.uniform(0.35, 0.8)
                    rgb = cv2.resize(rgb, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
                yield Sheet.of(rgb, digital=page.view(origin) in (Origin.DIGITAL, Origin.MIXED))
    except ForgeGuardError:
        return


def shares(sheets: Sequence[Sheet], groups: Sequence[str]) -> Array:
    """How often to draw each sheet: a small group, such as a rare scanner's folder, gets more than its size."""
    sizes = Counter(groups)
    text = np.array([min(len(sheet.lines) + 1, 30) for sheet in sheets])
    weights = text * np.array([sizes[group] ** -0.4 for group in groups])
    return weights / weights.sum()


def redrawn_tile(sheet: Sheet, rng: Generator, cache_folder: Path) -> RedrawnTile | None:
    if not sheet.lines:
        return None
    x, y = pick(rng, pick(rng, sheet.lines).words).box.centre
    box = _TILE.moved(max(round(x) - _TILE.w // 2, 0), max(round(y) - _TILE.h // 2, 0))
    if not sheet.holds(box):
        return None
    return RedrawnTile.within(sheet, box, regenerate(sheet.rgb[box.slices], _TILE, cache_folder))
