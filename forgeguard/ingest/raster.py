"""Stored pixels: decoded, cropped and turned without resampling, with the JPEG grid kept in step."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

from forgeguard.config import Limits
from forgeguard.errors import NotExamined
from forgeguard.geometry import Array, Box
from forgeguard.ingest.source import LastJpeg

ASK_SMALLER = "Ask for a scan at 300 dpi, or raise limits.megapixels in the config."
_LONGEST_SIDE = 65_535  # of a JPEG, which several signals make of the page
_STRIP = 64  # rows


@dataclass(frozen=True, eq=False)
class Raster:
    pixels: Array  # uint8 RGB
    to_frame: Array  # 3x3 affine from the pixels' edges
    jpeg: LastJpeg | None = None

    def cropped(self, box: Box) -> Raster:
        shift = np.array([[1, 0, box.x], [0, 1, box.y], [0, 0, 1]])
        jpeg = self.jpeg and LastJpeg(
            self.jpeg.table, ((self.jpeg.grid[0] - box.x) % 8, (self.jpeg.grid[1] - box.y) % 8)
        )
        return Raster(self.pixels[box.slices], self.to_frame @ shift, jpeg)

    def as_shown(self) -> Raster:
        """Turned and flipped until its rows and columns run the way the frame's do."""
        (a, b), (c, d) = self.to_frame[:2, :2]
        raster = self._transposed() if abs(b * c) > abs(a * d) else self
        if raster.to_frame[0, 0] < 0:
            raster = raster._mirrored()
        if raster.to_frame[1, 1] < 0:
            raster = raster._transposed()._mirrored()._transposed()
        return Raster(np.ascontiguousarray(raster.pixels), raster.to_frame, raster.jpeg)

    def _transposed(self) -> Raster:
        jpeg = self.jpeg and LastJpeg(self.jpeg.table.T, self.jpeg.grid[::-1])
        return Raster(self.pixels.swapaxes(0, 1), self.to_frame[:, [1, 0, 2]], jpeg)

    def _mirrored(self) -> Raster:
        columns = self.pixels.shape[1]
        jpeg = self.jpeg and LastJpeg(self.jpeg.table, ((columns - self.jpeg.grid[0]) % 8, self.jpeg.grid[1]))
        return Raster(self.pixels[:, ::-1], self.to_frame @ np.array([[-1, 0, columns], [0, 1, 0], [0, 0, 1]]), jpeg)


def let_pillow_open(limits: Limits) -> None:
    """Pillow's own guard is the host program's too, so it is moved no further than our limit, and never removed."""
    if Image.MAX_IMAGE_PIXELS:
        Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, round(limits.megapixels * 1e6))


def check_size(width: int, height: int, limits: Limits) -> None:
    if (megapixels := width * height / 1e6) > limits.megapixels:
        raise NotExamined(
            f"its picture has {megapixels:,.1f} megapixels, over the limit of {limits.megapixels:g}. {ASK_SMALLER}"
        )
    if max(width, height) > _LONGEST_SIDE:
        raise NotExamined(
            f"its picture is {max(width, height):,} pixels long, over the limit of {_LONGEST_SIDE:,}. "
            "Ask for a scan at 300 dpi, one sheet to a page."
        )


def rgb_of(image: Image.Image) -> Array:
    """As a viewer shows it on white. Colour profiles are left unapplied, since they would alter the stored values."""
    image.load()  # which may turn it
    if image.mode.startswith(("I", "F")):
        values = np.asarray(image)
        white = 1 if image.mode == "F" and values.max() <= 1 else 255 if values.max() <= 255 else 65_535
        grey = cv2.convertScaleAbs(np.maximum(values, 0, dtype=np.float32), alpha=255 / white)
        return cv2.cvtColor(grey, cv2.COLOR_GRAY2RGB)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    if image.mode in ("1", "L"):
        return cv2.cvtColor(np.asarray(image.convert("L")), cv2.COLOR_GRAY2RGB)
    # Strip by strip, since Pillow hands a whole picture to NumPy by way of two more copies.
    rgb = np.empty((image.height, image.width, 3), np.uint8)
    for top in range(0, len(rgb), _STRIP):
        strip = image.crop((0, top, image.width, min(top + _STRIP, len(rgb))))
        rgb[top : top + _STRIP] = np.asarray(strip if strip.mode == "RGB" else strip.convert("RGB"))
    return rgb


def last_jpeg(image: Image.Image) -> LastJpeg | None:
    """None for CMYK, whose first table quantises cyan and not brightness."""
    tables = getattr(image, "quantization", None)
    if not tables or image.mode == "CMYK":
        return None
    luminance = tables[getattr(image, "layer")[0][3]]  # noqa: B009
    return LastJpeg(np.array(luminance).reshape(8, 8))
