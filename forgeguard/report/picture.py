"""Pictures as a web page embeds them. Marks stay apart from the pixels, so that they are sharp at any zoom."""

import base64
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import cv2

from forgeguard.geometry import Array, Box
from forgeguard.report.numbering import fractions

_LONGEST_SIDE = 16_000
_LEAST_QUALITY = 40  # below this a smaller picture reads better than a coarser one
_LOSSLESS_UP_TO = 20_000  # pixels; in a crop this small, compression would look like evidence

MarkStyle = Literal["found", "source", "seam", "gap", "usual"]


@dataclass(frozen=True)
class Mark:
    percent: tuple[float, ...]  # x, y, w, h, of the picture's width and height
    style: MarkStyle = "found"
    label: str = ""
    finding: int | None = None  # the number of the finding that it leads to


@dataclass(frozen=True)
class Picture:
    uri: str
    width: int
    height: int
    marks: Sequence[Mark] = ()


def mark(box: Box, within: Box, style: MarkStyle = "found", label: str = "", finding: int | None = None) -> Mark:
    return Mark(tuple(round(100 * part, 3) for part in fractions(box, within)), style, label, finding)


def picture(rgb: Array, marks: Sequence[Mark] = (), quality: int = 85, most_bytes: float = math.inf) -> Picture:
    rows, columns = rgb.shape[:2]
    if rows * columns <= _LOSSLESS_UP_TO:
        kind, data = "png", cv2.imencode(".png", cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR))[1].tobytes()
    else:
        kind, data = "jpeg", jpeg(rgb, quality)
    if len(data) > most_bytes and quality > _LEAST_QUALITY:
        return picture(rgb, marks, _LEAST_QUALITY, most_bytes)
    if len(data) > most_bytes:
        return picture(shrunk(rgb, 0.85 * rows * columns * most_bytes / len(data)), marks, quality, most_bytes)
    return Picture(f"data:image/{kind};base64,{base64.b64encode(data).decode()}", columns, rows, marks)


def jpeg(rgb: Array, quality: int) -> bytes:
    options = [cv2.IMWRITE_JPEG_QUALITY, quality, cv2.IMWRITE_JPEG_OPTIMIZE, 1]
    return cv2.imencode(".jpg", cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR), options)[1].tobytes()


def scale_to_fit(width: int, height: int, most_pixels: float) -> float:
    """By area, so that a long receipt stays as legible as a page."""
    return min(math.sqrt(most_pixels / (width * height)), _LONGEST_SIDE / max(width, height), 1.0)


def shrunk(pixels: Array, most_pixels: float) -> Array:
    rows, columns = pixels.shape[:2]
    scale = scale_to_fit(columns, rows, most_pixels)
    size = max(round(columns * scale), 1), max(round(rows * scale), 1)
    # Halving and then one linear step is several times faster than INTER_AREA at an odd ratio, and looks the same.
    while pixels.shape[1] >= 2 * size[0] and pixels.shape[0] >= 2 * size[1]:
        pixels = cv2.resize(pixels, (pixels.shape[1] // 2, pixels.shape[0] // 2))
    return pixels if pixels.shape[1::-1] == size else cv2.resize(pixels, size)
