"""Each glyph's nearest look-alikes on the page, and how far it differs from them."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from forgeguard.geometry import Array, Box
from forgeguard.page import Page
from forgeguard.page.ink import Ink, ink

NEIGHBOURS = 3
_ROWS, _COLUMNS = 20, 16  # samples across a glyph's window
_WINDOW = 1.45  # the window's height, in text heights
_WIDEST = 0.95  # a single glyph, in heights
_MOST_GLYPHS = 20_000
_REMAP_SIDE = 16_000  # OpenCV remaps no picture of 32,767 pixels a side
_CHUNK = 1000


@dataclass(frozen=True)
class Lookalikes:
    boxes: Array  # (n, 4) x, y, w, h
    centres: Array  # (n, 2) x and y of the ink's centre of mass
    nearest: Array  # (n, NEIGHBOURS) indices, the most alike first
    differences: Array  # (n, NEIGHBOURS) what is left after alignment, as a share of the glyph's own contrast


def lookalikes(page: Page) -> Lookalikes | None:
    """None where the page has too few glyphs to know how alike they usually are."""
    found = page.view(ink)
    boxes = _glyph_boxes(found)
    if len(boxes) < 12:
        return None
    step = max(_WINDOW * found.text_height / _ROWS, 0.8)
    smooth = cv2.GaussianBlur(page.grey, (0, 0), max(0.45 * step, 0.6))
    centres = boxes[:, :2] + (boxes[:, 2:] - 1) / 2
    darkness, inside = _windows(smooth, boxes, centres, step)
    centres = centres + step * _centre_of_mass(darkness * inside)
    darkness, inside = _windows(smooth, boxes, centres, step)
    nearest = _nearest((darkness * inside).reshape(len(boxes), -1))
    slopes = np.gradient(darkness, axis=(1, 2))
    differences = np.column_stack([_difference(darkness, inside, slopes, other) for other in nearest.T])
    order = differences.argsort(axis=1)
    return Lookalikes(boxes, centres, np.take_along_axis(nearest, order, 1), np.take_along_axis(differences, order, 1))


def _glyph_boxes(found: Ink) -> Array:
    """Letters and digits. Those that touch, as in Devanagari, are cut apart where the ink is thinnest."""
    height = found.text_height
    marks = found.marks[found.marks[:, 3] >= max(0.5 * height, 6)][:_MOST_GLYPHS]
    is_wide = marks[:, 2] > _WIDEST * np.maximum(marks[:, 3], height)
    pieces = [piece for mark in marks[is_wide].tolist() for piece in _cut_apart(found, Box(*mark))]
    boxes = np.vstack([marks[~is_wide], np.reshape(pieces, (-1, 4))]).astype(np.float32)
    return boxes[(boxes[:, 2] >= max(0.15 * height, 3)) & (boxes[:, 3] >= 0.5 * height)][:_MOST_GLYPHS]


def _cut_apart(found: Ink, mark: Box) -> Iterator[tuple[int, int, int, int]]:
    paleness = found.flat[mark.slices].sum(axis=0)
    mask = found.mask[mark.slices]
    size = min(max(mark.h, found.text_height), 1.5 * found.text_height)
    narrowest = max(round(0.3 * size), 2)
    spans = [(0, mark.w)]
    while spans:
        left, right = spans.pop()
        if right - left > max(_WIDEST * size, 2 * narrowest):
            cut = left + narrowest + int(paleness[left + narrowest : right - narrowest].argmax())
            spans += [(left, cut), (cut + 1, right)]
        else:
            x, y, w, h = cv2.boundingRect(mask[:, left:right])
            yield mark.x + left + x, mark.y + y, w, h


def _windows(grey: Array, boxes: Array, centres: Array, step: float) -> tuple[Array, Array]:
    """(n, rows, columns) darkness sampled around each centre, and how much each sample is in its glyph's box."""
    xs, ys = (
        (centres[:, axis, None] + (np.arange(count) - (count - 1) / 2) * step).astype(np.float32)
        for axis, count in enumerate((_COLUMNS, _ROWS))
    )
    across, down = (
        np.clip(np.minimum(at - boxes[:, [axis]], boxes[:, [axis]] + boxes[:, [axis + 2]] - 1 - at) / 1.5 + 1, 0, 1)
        for axis, at in enumerate((xs, ys))
    )
    samples = np.empty((len(boxes), _ROWS * _COLUMNS), np.float32)
    corners = (np.maximum(np.column_stack([xs[:, 0], ys[:, 0]]) - 2, 0) // _REMAP_SIDE * _REMAP_SIDE).astype(int)
    for left, top in set(map(tuple, corners.tolist())):
        here = (corners == (left, top)).all(axis=1)
        part = grey[top : top + 2 * _REMAP_SIDE, left : left + 2 * _REMAP_SIDE]
        map_x, map_y = np.tile(xs[here] - left, _ROWS), np.repeat(ys[here] - top, _COLUMNS, axis=1)
        samples[here] = cv2.remap(part, map_x, map_y, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    darkness = samples.max(axis=1, keepdims=True) - samples
    return darkness.reshape(-1, _ROWS, _COLUMNS), down[:, :, None] * across[:, None, :]


def _centre_of_mass(darkness: Array) -> Array:
    """(n, 2) in samples from each window's middle."""
    mass = darkness * darkness + 1e-3
    profiles = mass.sum(axis=1), mass.sum(axis=2)
    return np.column_stack([p @ (np.arange(p.shape[1]) - (p.shape[1] - 1) / 2) / p.sum(axis=1) for p in profiles])


def _nearest(shapes: Array) -> Array:
    shapes = shapes / (np.linalg.norm(shapes, axis=1, keepdims=True) + 1e-3)
    nearest = np.empty((len(shapes), NEIGHBOURS), int)
    for start in range(0, len(shapes), _CHUNK):
        likeness = shapes[start : start + _CHUNK] @ shapes.T
        rows = np.arange(len(likeness))
        likeness[rows, rows + start] = -1
        for rank in range(NEIGHBOURS):
            nearest[start + rows, rank] = best = likeness.argmax(axis=1)
            likeness[rows, best] = -1
    return nearest


def _difference(darkness: Array, inside: Array, slopes: tuple[Array, ...], other: Array) -> Array:
    """The difference that no change of brightness and no small shift explains."""
    count = len(darkness)
    weight = np.maximum(inside, inside[other]).reshape(count, -1)
    own = darkness.reshape(count, -1) * weight
    residue = own - darkness[other].reshape(count, -1) * weight
    for direction in (weight, *((slope + slope[other]).reshape(count, -1) * weight for slope in slopes)):
        residue -= direction * (_dot(residue, direction) / (_dot(direction, direction) + 1e-3))[:, None]
    contrast = _dot(own, own) - _dot(own, weight) ** 2 / (_dot(weight, weight) + 1e-3)
    return np.sqrt((_dot(residue, residue) + 1) / (np.maximum(contrast, 0) + 1))


def _dot(a: Array, b: Array) -> Array:
    return np.einsum("ij,ij->i", a, b)
