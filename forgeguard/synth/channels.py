"""What happens to a page on its way to the insurer. Forged and genuine pages go through the same channels, so that no
model can tell them apart by format, size or last JPEG quality."""

import io
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from forgeguard.errors import UsageError
from forgeguard.geometry import Array, Box
from forgeguard.synth.chance import Rng, between, pick

CHANNELS = ("lossless", "resaved", "messenger", "screenshot", "cropped")
_SHARES = (0.22, 0.38, 0.22, 0.09, 0.09)
_FILTERS = (Image.Resampling.BOX, Image.Resampling.BILINEAR, Image.Resampling.BICUBIC, Image.Resampling.LANCZOS)
_COARSEST_MEAN_STEP = 60  # about quality 50; past it small print is no longer legible

Table = tuple[int, ...]


@dataclass(frozen=True)
class JpegSave:
    quality: int = 90
    subsampling: int = 2  # Pillow's codes: 0 is 4:4:4, 1 is 4:2:2, 2 is 4:2:0
    table: Table | None = None  # 64 steps, row by row, in place of the standard tables at `quality`

    def encode(self, pixels: Array) -> bytes:
        buffer = io.BytesIO()
        image = Image.fromarray(pixels)
        if self.table:
            image.save(buffer, "JPEG", qtables=[list(self.table)] * 2, subsampling=self.subsampling)
        else:
            image.save(buffer, "JPEG", quality=self.quality, subsampling=self.subsampling)
        return buffer.getvalue()

    def round_trip(self, pixels: Array) -> Array:
        return decode(self.encode(pixels))


@dataclass(frozen=True, eq=False)
class Delivered:
    pixels: Array  # RGB, as a reader decodes the file
    matrix: Array  # 2x3 affine from the edges of the pixels sent to the edges of these; see `Box.transformed`
    jpeg: bytes | None = None

    @property
    def suffix(self) -> str:
        return ".jpg" if self.jpeg else ".png"

    @property
    def data(self) -> bytes:
        """The file. A PNG is slow to encode, so that waits until it is asked for."""
        return self.jpeg or cv2.imencode(".png", self.pixels[..., ::-1], [cv2.IMWRITE_PNG_COMPRESSION, 3])[1].tobytes()


@dataclass(frozen=True)
class Channel:
    """Trims, resizes, frames and saves, in that order."""

    name: str
    trim: tuple[float, ...] = (0, 0, 0, 0)  # shares cut from the left, top, right and bottom
    scale: float = 1.0
    resample: Image.Resampling = Image.Resampling.BICUBIC
    frame: int = 0  # pixels of a viewer's window around the page
    frame_grey: int = 0
    saves: tuple[JpegSave, ...] = ()

    def apply(self, pixels: Array, keep: Box | None = None) -> Delivered:
        """Send uint8 RGB pixels through the channel. Trimming stops short of `keep`."""
        rows, columns = pixels.shape[:2]
        left, top, right, bottom = self.trim
        kept = Box.from_edges(left * columns, top * rows, (1 - right) * columns, (1 - bottom) * rows)
        kept = Box.around([kept, keep or kept]).clipped(columns, rows)
        pixels = np.ascontiguousarray(pixels[kept.slices])
        width, height = max(round(kept.w * self.scale), 1), max(round(kept.h * self.scale), 1)
        if self.scale != 1:
            pixels = np.array(Image.fromarray(pixels).resize((width, height), self.resample))
        if self.frame:
            pixels = cv2.copyMakeBorder(pixels, *[self.frame] * 4, cv2.BORDER_CONSTANT, value=[self.frame_grey] * 3)
        jpeg = None
        for save in self.saves:
            jpeg = save.encode(pixels)
            pixels = decode(jpeg)
        across, down = width / kept.w, height / kept.h
        matrix = np.array([[across, 0, self.frame - kept.x * across], [0, down, self.frame - kept.y * down]])
        return Delivered(pixels, matrix, jpeg)


def decode(data: bytes) -> Array:
    return cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR_RGB)


@cache
def load_tables(path: Path) -> tuple[Table, ...]:
    """Real quantisation tables, from a JSON list of lists of 64 steps."""
    try:
        steps = np.array(json.loads(path.read_bytes()), dtype=int)
    except (OSError, ValueError, TypeError, OverflowError) as error:
        raise UsageError(f"Cannot read JPEG tables from {path}: {error}") from error
    if steps.ndim != 2 or steps.shape[1] != 64 or steps.min() < 1 or steps.max() > 255:
        raise UsageError(f"{path} must be a JSON list of tables, each a list of 64 steps from 1 to 255.")
    usable = steps[steps.mean(axis=1) <= _COARSEST_MEAN_STEP]
    if not len(usable):
        raise UsageError(f"Every table in {path} is too coarse for print: its mean step is over {_COARSEST_MEAN_STEP}.")
    return tuple(map(tuple, usable.tolist()))


def random_save(rng: Rng, tables: tuple[Table, ...] | None = None, low: int = 70, high: int = 98) -> JpegSave:
    """A save at a quality from `low` to `high` or, half of the time where there are any, with one of `tables`."""
    table = pick(rng, tables) if tables and rng.random() < 0.5 else None
    return JpegSave(between(rng, low, high), pick(rng, (0, 0, 1, 2, 2, 2)), table)


def random_channel(rng: Rng, name: str | None = None, tables: tuple[Table, ...] | None = None) -> Channel:
    """One of `CHANNELS` with random settings. `tables` come from `load_tables`."""
    name = name or str(rng.choice(CHANNELS, p=_SHARES))
    if name == "lossless":
        return Channel(name)
    if name == "resaved":
        return Channel(name, saves=tuple(random_save(rng, tables) for _ in range(pick(rng, (1, 1, 1, 1, 2, 2, 3)))))
    if name == "messenger":
        saves = (JpegSave(between(rng, 65, 87)),) * pick(rng, (1, 1, 1, 2))
        return Channel(name, scale=rng.uniform(0.5, 0.95), resample=pick(rng, _FILTERS), saves=saves)
    maybe_saved = (random_save(rng, tables, low=80),) * pick(rng, (0, 1))
    if name == "screenshot":
        return Channel(
            name,
            scale=rng.uniform(0.55, 1.15),
            resample=pick(rng, _FILTERS[1:]),
            frame=between(rng, 0, 24),
            frame_grey=pick(rng, (32, 50, 82, 128, 230, 243)),
            saves=maybe_saved,
        )
    if name == "cropped":
        return Channel(name, trim=tuple(rng.uniform(0.002, 0.04, 4)), saves=maybe_saved)
    raise UsageError(f"There is no channel called {name!r}. Choose from {', '.join(CHANNELS)}.")


def wrap_in_pdf(data: bytes, width: int, height: int, dpi: float = 200) -> bytes:
    """A one-page PDF that shows a JPEG or PNG of that size edge to edge. A JPEG is stored as it is."""
    import pymupdf

    with pymupdf.open() as document:
        page = document.new_page(width=width * 72 / dpi, height=height * 72 / dpi)
        page.insert_image(page.rect, stream=data, keep_proportion=False)
        return document.tobytes(deflate=True, no_new_id=True)
