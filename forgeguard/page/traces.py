"""The localiser's view of a page: for each small cell, how likely each trace of editing is."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from forgeguard.assets import MODELS
from forgeguard.geometry import Array, Box
from forgeguard.page import Page
from forgeguard.page.ink import ink
from forgeguard.page.network_input import CELL, SIDE_MULTIPLE, Trace, network_input, reduced
from forgeguard.page.networks import EVEN_ODDS, run_network

_TILE_WIDTH, _TILE_HEIGHT = 2560, 1216  # bounds the memory that the network takes; A4 at 300 dpi is three tiles
_TILE_CONTEXT = 96


@dataclass(frozen=True)
class Traces:
    chances: Array  # (traces, rows, columns), summing to 1 in each cell
    cell_size: int  # in the forensic copy's pixels

    def cells(self, box: Box) -> Box:
        size = self.cell_size
        return Box.from_edges(box.x // size, box.y // size, -(-box.right // size), -(-box.bottom // size))

    def pixels(self, cells: Box) -> Box:
        return Box(*(self.cell_size * value for value in (cells.x, cells.y, cells.w, cells.h)))

    def mean_in(self, box: Box) -> Array:
        """Each trace's mean chance inside a box of the forensic copy."""
        inside = self.chances[:, *self.cells(box).slices]
        return inside.sum(axis=(1, 2)) / max(inside[0].size, 1)


def traces(page: Page) -> Traces:
    rgb, factor = reduced(page.rgb, page.view(ink).text_height)
    rows, columns = rgb.shape[:2]
    rgb = cv2.copyMakeBorder(rgb, 0, -rows % SIDE_MULTIPLE, 0, -columns % SIDE_MULTIPLE, cv2.BORDER_REFLECT_101)
    whole = Traces(np.empty((len(Trace), rgb.shape[0] // CELL, rgb.shape[1] // CELL), np.float32), CELL)
    for tile in _tiles(rgb.shape[1], rgb.shape[0]):
        window = tile.padded(_TILE_CONTEXT).clipped(rgb.shape[1], rgb.shape[0])
        planes, colour = (part[None].astype(np.float32) for part in network_input(rgb[window.slices]))
        chances = run_network(page.config.localiser or MODELS / "localiser.onnx", {"planes": planes, "colour": colour})
        whole.chances[:, *whole.cells(tile).slices] = chances[
            0, :, *whole.cells(tile.moved(-window.x, -window.y)).slices
        ]
    return Traces(whole.chances[:, : -(-rows // CELL), : -(-columns // CELL)], CELL * factor)


def score_of(chance: float) -> float:
    """Log-odds, shifted so that any chance worth a vote scores above 0."""
    return max(EVEN_ODDS + math.log((chance + 1e-4) / (1 - chance + 1e-4)), 0.0)


def _tiles(width: int, height: int) -> Iterator[Box]:
    across, down = (
        math.ceil(side / math.ceil(side / most) / SIDE_MULTIPLE) * SIDE_MULTIPLE
        for side, most in ((width, _TILE_WIDTH), (height, _TILE_HEIGHT))
    )
    for y in range(0, height, down):
        for x in range(0, width, across):
            yield Box(x, y, across, down).clipped(width, height)
