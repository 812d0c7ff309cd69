"""The dense networks' view of a page: for each small cell, how likely each trace of editing is."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np

from forgeguard.assets import MODELS
from forgeguard.geometry import Array, Box
from forgeguard.page import Page
from forgeguard.page.ink import ink
from forgeguard.page.network_input import CELL, SIDE_MULTIPLE, Trace, network_input, reduced
from forgeguard.page.networks import EVEN_ODDS
from forgeguard.page.second_look import chances_in, checked_chances_in

_TILE_WIDTH, _TILE_HEIGHT = 2560, 1216  # bounds the memory that the network takes; A4 at 300 dpi is three tiles
_TILE_CONTEXT = 96
_WINDOW_CONTEXT = 24
_WINDOW_STEP = 16  # the networks learnt on windows that keep to a JPEG's grid
_LARGEST_WINDOW = Box(0, 0, 1024, 640)


@dataclass(frozen=True)
class Traces:
    chances: Array  # (traces, rows, columns), summing to 1 in each cell
    cell_size: int  # in the forensic copy's pixels
    corner: tuple[int, int] = (0, 0)  # x and y of the first cell among the page's cells

    @property
    def extent(self) -> Box:
        """Among the page's cells."""
        return Box(*self.corner, *self.chances.shape[:0:-1])

    def cells(self, box: Box) -> Box:
        size = self.cell_size
        return Box.from_edges(box.x // size, box.y // size, -(-box.right // size), -(-box.bottom // size))

    def pixels(self, cells: Box) -> Box:
        return cells.scaled(self.cell_size)

    def at(self, cells: Box) -> Array:
        return self.chances[:, *cells.moved(-self.corner[0], -self.corner[1]).slices]

    def mean_in(self, box: Box) -> Array:
        """Each trace's mean chance inside a box of the forensic copy."""
        inside = self.at(self.cells(box))
        return inside.sum(axis=(1, 2)) / max(inside[0].size, 1)


def traces(page: Page) -> Traces:
    """The localiser over the whole page."""
    rgb, factor = page.view(as_networks_read_it)
    rows, columns = rgb.shape[:2]
    model = page.config.localiser or MODELS / "localiser.onnx"
    whole = Traces(np.empty((len(Trace), rows // CELL, columns // CELL), np.float32), CELL)
    for tile in _tiles(columns, rows):
        window = tile.padded(_TILE_CONTEXT).clipped(columns, rows)
        part = _window_traces(page, window, partial(checked_chances_in, model))
        whole.at(whole.cells(tile))[:] = part.at(whole.cells(tile))
    size = CELL * factor
    return Traces(whole.chances[:, : -(-page.height // size), : -(-page.width // size)], size)


def traces_around(page: Page, model: str, box: Box, least: Box) -> Traces:
    """One of the ImageNet networks, on a window around a box of the forensic copy."""
    return _window_traces(page, _window_around(page, box, least), partial(chances_in, MODELS / f"{model}.onnx"))


def pixels_around(page: Page, box: Box, least: Box) -> Array:
    """A window around a box of the forensic copy, at the size that the networks read."""
    return page.view(as_networks_read_it)[0][_window_around(page, box, least).slices]


def score_of(chance: float) -> float:
    """Log-odds, shifted so that any chance worth a vote scores above 0."""
    return max(EVEN_ODDS + math.log((chance + 1e-4) / (1 - chance + 1e-4)), 0.0)


def as_networks_read_it(page: Page) -> tuple[Array, int]:
    """The pixels, and the factor that they were reduced by."""
    rgb, factor = reduced(page.rgb, page.view(ink).text_height)
    below, beside = (-side % SIDE_MULTIPLE for side in rgb.shape[:2])
    return cv2.copyMakeBorder(rgb, 0, below, 0, beside, cv2.BORDER_REFLECT_101), factor


def _window_around(page: Page, box: Box, least: Box) -> Box:
    rgb, factor = page.view(as_networks_read_it)
    spans = []
    for middle, length, shortest, longest, room in (
        (box.centre[0], box.w, least.w, _LARGEST_WINDOW.w, rgb.shape[1]),
        (box.centre[1], box.h, least.h, _LARGEST_WINDOW.h, rgb.shape[0]),
    ):
        wanted = math.ceil((length / factor + 2 * _WINDOW_CONTEXT) / SIDE_MULTIPLE) * SIDE_MULTIPLE
        side = min(max(wanted, shortest), longest, room)
        start = round((middle / factor - side / 2) / _WINDOW_STEP) * _WINDOW_STEP
        spans.append((min(max(start, 0), room - side), side))
    (x, width), (y, height) = spans
    return Box(x, y, width, height)


def _window_traces(page: Page, window: Box, look: Callable[[Array, Array], Array]) -> Traces:
    rgb, factor = page.view(as_networks_read_it)
    return Traces(look(*network_input(rgb[window.slices])), CELL * factor, (window.x // CELL, window.y // CELL))


def _tiles(width: int, height: int) -> Iterator[Box]:
    across, down = (
        math.ceil(side / math.ceil(side / most) / SIDE_MULTIPLE) * SIDE_MULTIPLE
        for side, most in ((width, _TILE_WIDTH), (height, _TILE_HEIGHT))
    )
    for y in range(0, height, down):
        for x in range(0, width, across):
            yield Box(x, y, across, down).clipped(width, height)
