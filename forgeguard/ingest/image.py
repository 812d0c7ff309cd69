"""Image files: one page each, or a page for each picture in a TIFF or HEIF."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
from PIL import ExifTags, Image

from forgeguard.config import Limits
from forgeguard.errors import ForgeGuardError, NotExamined, Unreadable
from forgeguard.geometry import Array, Box
from forgeguard.ingest.formats import ASK_AGAIN
from forgeguard.ingest.raster import ASK_SMALLER, Raster, check_size, last_jpeg, let_pillow_open, rgb_of
from forgeguard.ingest.source import SourceFile, SourcePage

_TAG = ExifTags.Base
_METADATA = {"software": _TAG.Software, "make": _TAG.Make, "model": _TAG.Model, "modified": _TAG.DateTime}
# Where the stored x and y axes point on the screen, by EXIF orientation.
_AXES = {
    2: [[-1, 0], [0, 1]],
    3: [[-1, 0], [0, -1]],
    4: [[1, 0], [0, -1]],
    5: [[0, 1], [1, 0]],
    6: [[0, -1], [1, 0]],
    7: [[0, -1], [-1, 0]],
    8: [[0, 1], [-1, 0]],
}


class ImageDocument:
    def __init__(self, file: SourceFile, limits: Limits) -> None:
        self.notes: list[str] = []
        self.problems: list[str] = []
        self._limits = limits
        let_pillow_open(limits)
        if file.format == "HEIF":
            import pillow_heif

            pillow_heif.register_heif_opener(thumbnails=False, decode_threads=1)
        with _guarded(file, Unreadable):
            self._image = _opened(file)
            self.file = replace(file, metadata=_metadata(self._image))
            self._frames = _pages(self._image, file.format, limits)
            if file.format in ("GIF", "PNG", "WEBP", "AVIF") and getattr(self._image, "is_animated", False):
                self.problems.append("It is an animation, and only its first frame was examined. Ask for a still scan.")
        self.page_count = len(self._frames)

    def page(self, number: int) -> SourcePage:
        raster, dpi = self._decoded(number)
        height, width = raster.pixels.shape[:2]
        return SourcePage(self.file, number, width, height, raster.pixels, raster.to_frame, "image", raster.jpeg, dpi)

    def shown(self, number: int, longest_side: int | None = None) -> Array:
        return self._decoded(number, longest_side)[0].pixels

    def close(self) -> None:
        self._image.close()

    def _decoded(self, number: int, longest_side: int | None = None) -> tuple[Raster, float | None]:
        with _guarded(self.file, NotExamined):
            # An image keeps its pixels once decoded. One of several pages stays open, as a late page is slow to find.
            image = self._image if self.page_count > 1 else _opened(self.file)
            image.seek(self._frames[number - 1])
            check_size(image.width, image.height, self._limits)
            if longest_side and self.file.format == "JPEG":
                image.draft(None, (max(image.width * longest_side // max(image.size), 1), 1))
            pixels = rgb_of(image)
            # Read after decoding: Pillow turns TIFF and HEIC itself, and then drops the tag.
            to_frame = _orientation(_exif(image).get(_TAG.Orientation, 1), pixels.shape[1], pixels.shape[0])
            dpi = float(image.info.get("dpi", (0,))[0])
        # Cameras and screenshots claim 72 or 96 dpi whatever they show.
        return Raster(pixels, to_frame, last_jpeg(image)).as_shown(), round(dpi, 1) if 96.5 < dpi < 10_000 else None


@contextmanager
def _guarded(file: SourceFile, failure: type[ForgeGuardError]) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (ForgeGuardError, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise failure(f"its picture has too many megapixels, over the limit. {ASK_SMALLER}") from None
    except Exception as error:  # decoders raise all sorts on broken data
        raise failure(f"the {file.format} data is damaged or cut short. {ASK_AGAIN}") from error


def _opened(file: SourceFile) -> Image.Image:
    return Image.open(io.BytesIO(file.data), formats=[file.format])


def _pages(image: Image.Image, kind: str, limits: Limits) -> list[int]:
    if kind == "HEIF":  # its thumbnails and depth maps are not among these
        return list(range(getattr(image, "n_frames", 1)))
    return _tiff_pages(image, limits) if kind == "TIFF" else [image.tell()]


def _tiff_pages(image: Image.Image, limits: Limits) -> list[int]:
    """The directories that are pages and not previews. Counting stops just past the limit."""
    pages: list[int] = []
    while len(pages) <= limits.pages:
        if not image.getexif().get(_TAG.NewSubfileType, 0) & 1:
            pages.append(image.tell())
        try:
            image.seek(image.tell() + 1)
        except EOFError:
            break
    return pages or [0]


def _exif(image: Image.Image) -> Image.Exif:
    # Image's own method, because PNG's decodes the whole picture in search of a late EXIF chunk.
    try:
        return Image.Image.getexif(image)
    except (SyntaxError, ValueError):  # viewers show a picture whose EXIF is garbled
        return Image.Exif()


def _metadata(image: Image.Image) -> dict[str, str]:
    exif = _exif(image)
    found = {name: exif.get(tag) for name, tag in _METADATA.items()}
    found["software"] = found["software"] or image.info.get("Software")
    found["created"] = exif.get_ifd(ExifTags.IFD.Exif).get(_TAG.DateTimeOriginal)
    return {name: text for name, value in found.items() if isinstance(value, str) and (text := value.strip("\0 "))}


def _orientation(tag: int, width: int, height: int) -> Array:
    matrix = np.eye(3)
    matrix[:2, :2] = _AXES.get(tag, np.eye(2))
    shown = Box(0, 0, width, height).transformed(matrix)
    matrix[:2, 2] = -shown.x, -shown.y
    return matrix
