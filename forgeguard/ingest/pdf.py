"""PDF files: each page as its own scan where it is one, and rendered where it is not."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Literal

import numpy as np
import pymupdf

from forgeguard.config import Limits
from forgeguard.errors import ForgeGuardError, NotExamined, Unreadable
from forgeguard.geometry import Array, Box
from forgeguard.ingest.formats import ASK_AGAIN
from forgeguard.ingest.pdf_paint import Paint, paints
from forgeguard.ingest.pdf_scan import samples, stored_scan
from forgeguard.ingest.raster import Raster, check_size, let_pillow_open
from forgeguard.ingest.source import SourceFile, SourcePage

pymupdf.TOOLS.mupdf_display_errors(False)  # it would print them on stdout

FRAME_DPI = 300
_MOST_RENDERED_PIXELS = 18e6  # A3 at 300 dpi
_LONGEST_RENDERED_SIDE = 30_000
_LARGE_PICTURE = 0.15  # of the page
_FEW_GLYPHS = 80
_METADATA = {"producer": "producer", "creator": "creator", "created": "creationDate", "modified": "modDate"}


class PdfDocument:
    def __init__(self, file: SourceFile, limits: Limits) -> None:
        self._limits = limits
        let_pillow_open(limits)
        with _guarded(Unreadable):
            self._pdf = pymupdf.open(stream=file.data, filetype="pdf")
            self.file = self._unlocked(file)
            self.page_count: int = self._pdf.page_count
            self.notes, self.problems = self._remarks()
        if not self.page_count:
            raise Unreadable(f"the PDF has no page that can be read; it may be cut short. {ASK_AGAIN}")

    def page(self, number: int) -> SourcePage:
        with _guarded(NotExamined):
            page, frame, painted = self._surveyed(number)
            if raster := stored_scan(painted, frame, self._limits):
                made_of: Literal["image", "drawn", "layered", "mixed"] = "image"
            else:
                pixels = _rendered(page, frame)
                raster = Raster(pixels, np.diag([frame.w / pixels.shape[1], frame.h / pixels.shape[0], 1]))
                made_of = _made_of(painted, frame)
            # MuPDF only warns of a broken stream, and shows blank paper in its place.
            if "read error; treating as end of file" in pymupdf.TOOLS.mupdf_warnings():
                raise NotExamined(f"part of its content is damaged. {ASK_AGAIN}")
        dpi = round(FRAME_DPI / math.hypot(*raster.to_frame[:2, 0]), 1)
        return SourcePage(
            self.file, number, frame.w, frame.h, raster.pixels, raster.to_frame, made_of, raster.jpeg, dpi
        )

    def shown(self, number: int, longest_side: int | None = None) -> Array:
        with _guarded(NotExamined):
            page, frame, _ = self._surveyed(number)
            return _rendered(page, frame, longest_side)

    def close(self) -> None:
        self._pdf.close()

    def _surveyed(self, number: int) -> tuple[pymupdf.Page, Box, list[Paint]]:
        page = self._pdf[number - 1]
        frame = Box(0, 0, *(max(round(side * FRAME_DPI / 72), 1) for side in (page.rect.width, page.rect.height)))
        painted, faults = paints(page, _zoom(page, frame.w, frame.h), frame)
        if faults and not painted:
            raise NotExamined(f"its content is damaged or missing. {ASK_AGAIN}")
        for picture in (paint.picture for paint in painted if paint.picture):
            for image in (picture.image, picture.image.mask()):
                if image.m_internal:
                    check_size(image.w(), image.h(), self._limits)
        return page, frame, painted

    def _unlocked(self, file: SourceFile) -> SourceFile:
        # `is_encrypted` is false where only the owner's password is set, as anyone may read such a file.
        if self._pdf.is_encrypted and not (file.password and self._pdf.authenticate(file.password)):
            why = "the password given does not open it" if file.password else "needs a password"
            raise Unreadable(
                f"the PDF is locked, and {why}. "
                "Ask the sender for the password, and give it with --ask-password or --password-file."
            )
        stated = self._pdf.metadata or {}
        return replace(file, metadata={name: stated[key] for name, key in _METADATA.items() if stated.get(key)})

    def _remarks(self) -> tuple[list[str], list[str]]:
        notes, problems = [], []
        catalogue = self._pdf.pdf_catalog()
        if self._pdf.is_repaired and b"%%EOF" not in self.file.data.rstrip(b"\0 \r\n")[-1024:]:
            problems.append(f"The PDF is cut short, so part of it may be missing. {ASK_AGAIN}")
        elif self._pdf.is_repaired:
            notes.append("The PDF's index of objects was faulty and had to be rebuilt.")
        if self._pdf.xref_get_key(catalogue, "NeedsRendering")[1] == "true":
            problems.append("It is a dynamic XFA form, which only Adobe Reader shows. Ask for a copy printed to PDF.")
        if self._pdf.xref_get_key(catalogue, "Collection")[0] != "null":
            problems.append("It is a PDF portfolio, whose documents were not examined. Ask for them as separate files.")
        elif attached := self._pdf.embfile_count():
            notes.append(f"Files attached inside the PDF ({attached}) are not pages, and were not examined.")
        return notes, problems


@contextmanager
def _guarded(failure: type[ForgeGuardError]) -> Iterator[None]:
    pymupdf.TOOLS.reset_mupdf_warnings()
    try:
        yield
    except (RuntimeError, ValueError, IndexError, OSError, pymupdf.mupdf.FzErrorBase) as error:
        raise failure(f"the PDF data is damaged or cut short. {ASK_AGAIN}") from error
    finally:
        pymupdf.TOOLS.store_shrink(100)  # MuPDF would keep decoded pictures for as long as the process lives


def _zoom(page: pymupdf.Page, width: int, height: int) -> pymupdf.Matrix:
    return pymupdf.Matrix(width / page.rect.width, height / page.rect.height)


def _rendered(page: pymupdf.Page, frame: Box, longest_side: int | None = None) -> Array:
    longest = min(longest_side or math.inf, _LONGEST_RENDERED_SIDE)
    scale = min(1, longest / max(frame.w, frame.h), math.sqrt(_MOST_RENDERED_PIXELS / frame.area))
    width, height = max(round(frame.w * scale), 1), max(round(frame.h * scale), 1)
    return np.ascontiguousarray(samples(page.get_pixmap(matrix=_zoom(page, width, height)).this)[:height, :width])


def _made_of(painted: Sequence[Paint], frame: Box) -> Literal["drawn", "layered", "mixed"]:
    pictured = sum(paint.box.area for paint in painted if paint.picture) / frame.area
    if pictured < _LARGE_PICTURE:
        return "drawn"
    return "layered" if pictured > 0.5 and sum(paint.glyphs for paint in painted) <= _FEW_GLYPHS else "mixed"
