"""What a PDF page draws, in the frame that a viewer shows."""

import math
from collections import Counter
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from functools import cached_property

import pymupdf

from forgeguard.errors import NotExamined
from forgeguard.geometry import Array, Box
from forgeguard.ingest.once import once_per_file
from forgeguard.ingest.pdf import FRAME_DPI
from forgeguard.ingest.pdf_steps import CONTENT, Step, list_steps, replay
from forgeguard.ingest.pdf_text import Glyph, trace_glyphs
from forgeguard.ingest.source import SourceFile

SCALE = FRAME_DPI / 72
_RENDERED_PIXELS = 3e6


@contextmanager
def reading_structure() -> Iterator[None]:
    try:
        yield
    except (RuntimeError, ValueError, pymupdf.mupdf.FzErrorBase) as error:
        raise NotExamined(f"the PDF's structure is damaged, so edits to it could not be looked for: {error}") from None


def open_pdf(data: bytes | memoryview, password: str | None) -> pymupdf.Document:
    document = pymupdf.open(stream=data, filetype="pdf")
    if document.needs_pass:
        document.authenticate(password or "")
    return document


@once_per_file
def final_revision(file: SourceFile) -> pymupdf.Document:
    """A copy of our own, since tracing a page changes it in memory."""
    return open_pdf(file.data, file.password)


class Drawing:
    def __init__(self, page: pymupdf.Page) -> None:
        self.page = page
        self.frame = Box.from_edges(*(page.rect * SCALE))
        with reading_structure():
            self.steps = list_steps(page, SCALE, self.frame)

    @cached_property
    def glyphs(self) -> list[Glyph]:
        """Those that are painted, whether or not something covers them afterwards."""
        if not (painted := self.where(lambda step: step.kind == "text")):
            return []
        with reading_structure():
            return [glyph for glyph in trace_glyphs(self.page, SCALE) if glyph.step in painted]

    @cached_property
    def angle(self) -> int:
        """The direction that most of the text runs in."""
        return Counter(glyph.angle for glyph in self.glyphs).most_common(1)[0][0] if self.glyphs else 0

    @cached_property
    def first_appended_step(self) -> int:
        """Where the page's main content streams end. Editors leave those alone and add a short one after them."""
        document, streams = self.page.parent, self.page.get_contents()
        if len(streams) < 2:
            return sum(step.layer == CONTENT for step in self.steps)
        with reading_structure():
            sizes = [len(document.xref_stream(xref) or b"") for xref in streams]
            last = max(index for index, size in enumerate(sizes) if size >= max(sizes) / 2)
            whole = document.xref_get_key(self.page.xref, "Contents")[1]
            main = " ".join(f"{xref} 0 R" for xref in streams[: last + 1])
            document.xref_set_key(self.page.xref, "Contents", f"[{main}]")
            try:
                return sum(step.layer == CONTENT for step in list_steps(self.page, SCALE, self.frame))
            finally:
                document.xref_set_key(self.page.xref, "Contents", whole)

    def in_form_field(self, box: Box) -> bool:
        return any(field.padded(4).shared_area(box) > box.area / 2 for field in self._form_fields)

    @cached_property
    def _form_fields(self) -> list[Box]:
        with reading_structure():
            return [Box.from_edges(*(field.rect * self.page.rotation_matrix * SCALE)) for field in self.page.widgets()]

    def where(self, chosen: Callable[[Step], bool]) -> set[int]:
        return {number for number, step in enumerate(self.steps) if chosen(step)}

    def render(self, steps: Container[int], window: Box) -> Array:
        """A window of the frame with only these steps painted, `shrink` times smaller."""
        x, y, w, h = (value // self.shrink for value in (window.x, window.y, window.w, window.h))
        with reading_structure():
            return replay(self.page, SCALE / self.shrink, Box(x, y, max(w, 1), max(h, 1)), steps)

    @property
    def shrink(self) -> int:
        """2 for ordinary paper. Photos are often given a point for each pixel, which makes the frame huge."""
        return max(2, round(math.sqrt(self.frame.area / _RENDERED_PIXELS)))


def drawing_of(file: SourceFile, number: int) -> Drawing:
    with reading_structure():
        return Drawing(final_revision(file)[number - 1])
