"""A dense network's answer, checked upside down wherever it saw something. Its mistakes differ between the two."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from forgeguard.geometry import Array, Box
from forgeguard.page.network_input import CELL, SIDE_MULTIPLE, Trace
from forgeguard.page.networks import run_network

_WORTH_CHECKING = 0.7  # the chance of an edit; findings need more
_BLOCK = SIDE_MULTIPLE // CELL  # cells
_SURROUNDINGS = np.ones((9, 13), np.uint8)  # blocks; about a crop of the network's training


def chances_in(model: Path, planes: Array, colour: Array) -> Array:
    """For `network_input`'s planes and colour: (traces, rows, columns)."""
    return run_network(model, {"planes": planes[None].astype(np.float32), "colour": colour[None].astype(np.float32)})[0]


def checked_chances_in(model: Path, planes: Array, colour: Array) -> Array:
    """The geometric mean of both looks, where there were two."""
    chances = chances_in(model, planes, colour)
    checked = []
    for blocks in _doubtful(chances[Trace.NONE]):
        pixels, cells = blocks.scaled(SIDE_MULTIPLE).slices, blocks.scaled(_BLOCK).slices
        second = _turned(chances_in(model, _turned(planes[:, *pixels]), _turned(colour[:, *cells])))
        checked.append((cells, np.sqrt(chances[:, *cells] * second)))
    for cells, both in checked:  # afterwards, since windows may overlap
        chances[:, *cells] = both / both.sum(axis=0)
    return chances


def _doubtful(untouched: Array) -> Iterator[Box]:
    rows, columns = (side // _BLOCK for side in untouched.shape)
    is_edited = (cv2.blur(untouched, (3, 3)) < 1 - _WORTH_CHECKING).reshape(rows, _BLOCK, columns, _BLOCK).any((1, 3))
    windows = cv2.connectedComponentsWithStats(cv2.dilate(is_edited.view(np.uint8), _SURROUNDINGS))[2][1:, :4]
    return (Box(*window) for window in windows.tolist())


def _turned(planes: Array) -> Array:
    return planes[:, ::-1, ::-1]
