"""Rectangles in whole pixels, and the array types that pictures travel in."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

Array = np.ndarray


@dataclass(frozen=True, slots=True)
class Box:
    x: int
    y: int
    w: int
    h: int

    @classmethod
    def from_edges(cls, left: float, top: float, right: float, bottom: float) -> Box:
        x, y = round(float(left)), round(float(top))
        return cls(x, y, max(round(float(right)) - x, 0), max(round(float(bottom)) - y, 0))

    @classmethod
    def around(cls, boxes: Iterable[Box]) -> Box:
        lefts, tops, rights, bottoms = zip(*((b.x, b.y, b.right, b.bottom) for b in boxes), strict=True)
        x, y = min(lefts), min(tops)
        return cls(x, y, max(rights) - x, max(bottoms) - y)

    @property
    def right(self) -> int:
        return self.x + self.w

    @property
    def bottom(self) -> int:
        return self.y + self.h

    @property
    def area(self) -> int:
        return self.w * self.h

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.w / 2, self.y + self.h / 2

    @property
    def slices(self) -> tuple[slice, slice]:
        """Rows and columns, for indexing an image."""
        return slice(max(self.y, 0), max(self.bottom, 0)), slice(max(self.x, 0), max(self.right, 0))

    def padded(self, across: float, down: float | None = None) -> Box:
        down = across if down is None else down
        return Box.from_edges(self.x - across, self.y - down, self.right + across, self.bottom + down)

    def moved(self, dx: int, dy: int) -> Box:
        return Box(self.x + dx, self.y + dy, self.w, self.h)

    def scaled(self, factor: float) -> Box:
        return Box.from_edges(factor * self.x, factor * self.y, factor * self.right, factor * self.bottom)

    def clipped(self, width: int, height: int) -> Box:
        left, top = min(max(self.x, 0), width), min(max(self.y, 0), height)
        return Box.from_edges(left, top, min(self.right, width), min(self.bottom, height))

    def transformed(self, matrix: Array) -> Box:
        """The upright box around this one after a 2x3 or 3x3 affine map of pixel edges."""
        corners = [(x, y) for x in (self.x, self.right) for y in (self.y, self.bottom)]
        across, down = ([a * x + b * y + shift for x, y in corners] for a, b, shift in matrix[:2].tolist())
        return Box.from_edges(min(across), min(down), max(across), max(down))

    def shared_area(self, other: Box) -> int:
        # Called for every pair of many boxes, most of them on different lines.
        if self.y >= other.y + other.h or other.y >= self.y + self.h:
            return 0
        width = min(self.right, other.right) - max(self.x, other.x)
        height = min(self.bottom, other.bottom) - max(self.y, other.y)
        return max(width, 0) * max(height, 0)

    def iou(self, other: Box) -> float:
        shared = self.shared_area(other)
        return shared / (self.area + other.area - shared) if shared else 0.0

    def overlap(self, other: Box) -> float:
        """The share of the smaller box that lies inside the larger."""
        shared = self.shared_area(other)
        return shared / min(self.area, other.area) if shared else 0.0

    def distance(self, other: Box) -> float:
        return math.dist(self.centre, other.centre)
