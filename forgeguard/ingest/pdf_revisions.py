"""The earlier states of a PDF. An incremental save appends its changes, so the file cut short is the old file."""

import hashlib
import re
from functools import cached_property

import pymupdf

from forgeguard.ingest.once import once_per_file
from forgeguard.ingest.pdf_content import Drawing, final_revision, open_pdf, reading_structure
from forgeguard.ingest.source import SourceFile

_TRAILER = re.compile(rb"startxref\s+(\d{1,15})\s+%%EOF[\r\n]*")
_CROSS_REFERENCES = re.compile(rb"\s*(?:xref|\d+\s+\d+\s+obj)")
_MOST_KEPT = 16  # of the oldest revisions, and as many of the newest


class Revision:
    def __init__(self, document: pymupdf.Document, end: int) -> None:
        self.document = document
        self.end = end  # its length in bytes
        self._digests: dict[int, bytes] = {}

    @cached_property
    def page_numbers(self) -> dict[int, int]:
        """From 0, by the page's object number."""
        with reading_structure():
            return {self.document.page_xref(index): index for index in range(self.document.page_count)}

    def pictures(self, drawing: Drawing) -> set[bytes]:
        """Digests of the stored pictures that one of its pages can draw."""
        with reading_structure():
            xrefs = {xref for image in drawing.page.get_images() for xref in image[:2] if xref}  # with their masks
            for xref in xrefs - self._digests.keys():
                self._digests[xref] = hashlib.sha256(self.document.xref_stream_raw(xref) or b"").digest()
        return {self._digests[xref] for xref in xrefs}

    def earlier_drawing(self, final: "Revision", now: Drawing) -> Drawing | None:
        """The same page in this revision, turned and cropped as it is now; None if it came later."""
        index = self.page_numbers.get(now.page.xref)
        if index is None and len(self.page_numbers) == len(final.page_numbers):
            # Some editors swap in a new page object.
            swapped_out = list(self.page_numbers)[now.page.number] not in final.page_numbers
            index = now.page.number if swapped_out else None
        if index is None:
            return None
        with reading_structure():
            page = self.document[index]
            if (page.rotation, page.cropbox, page.mediabox) != (now.page.rotation, now.page.cropbox, now.page.mediabox):
                page.set_mediabox(now.page.mediabox)
                page.set_cropbox(now.page.cropbox & (0, 0, now.page.mediabox.x1, now.page.mediabox.height))
                page.set_rotation(now.page.rotation)
            return Drawing(page)


@once_per_file
def revisions(file: SourceFile) -> list[Revision]:
    """Oldest first. The last is the file as it is now."""
    # A linearised file's first trailer, and those of attached PDFs, point at no cross-references of this file.
    start = max(file.data.find(b"%PDF-", 0, 1024), 0)
    trailers = list(_TRAILER.finditer(file.data))[:-1]
    ends = [t.end() for t in trailers if int(t[1]) and _CROSS_REFERENCES.match(file.data, start + int(t[1]))]
    del ends[_MOST_KEPT:-_MOST_KEPT]
    earlier = (_cut_short(file, end) for end in ends)
    return [*filter(None, earlier), Revision(final_revision(file), len(file.data))]


def _cut_short(file: SourceFile, end: int) -> Revision | None:
    try:
        document = open_pdf(memoryview(file.data)[:end], file.password)
        whole = not document.is_repaired and not document.is_encrypted and document.page_count
    except (RuntimeError, pymupdf.mupdf.FzErrorBase):
        return None  # never a file of its own
    return Revision(document, end) if whole else None
