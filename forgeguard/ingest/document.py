"""Opening a file, whatever its format: `with open_document(path) as document: document.page(1)`."""

import hashlib
from contextlib import closing
from pathlib import Path
from typing import Protocol

from forgeguard.config import Limits
from forgeguard.errors import Unreadable
from forgeguard.geometry import Array
from forgeguard.ingest.formats import ASK_AGAIN, format_of
from forgeguard.ingest.source import SourceFile, SourcePage

_DEFAULT_LIMITS = Limits()


class Document(Protocol):
    file: SourceFile
    page_count: int
    notes: list[str]
    problems: list[str]  # parts of the file that no page stands for, and that go unexamined

    def page(self, number: int) -> SourcePage:
        """Counted from 1. Raises `NotExamined`."""

    def shown(self, number: int, longest_side: int | None = None) -> Array:
        """RGB, as a viewer shows the page, overlays and annotations included. Raises `NotExamined`.

        It has the frame's size, unless `longest_side` allows a cheaper, smaller one or a PDF page is larger than A3.
        So scale boxes by the array's shape.
        """

    def close(self) -> None: ...


def open_document(
    path: Path | str, limits: Limits = _DEFAULT_LIMITS, password: str | None = None
) -> "closing[Document]":
    """Raises `Unreadable`."""
    file = _read(Path(path), limits, password)
    document: Document
    # Each reader is imported on first use: a scan of a JPEG should not wait for MuPDF.
    if file.format == "PDF":
        from forgeguard.ingest.pdf import PdfDocument

        document = PdfDocument(file, limits)
    else:
        from forgeguard.ingest.image import ImageDocument

        document = ImageDocument(file, limits)
    if document.page_count > limits.pages:
        document.close()
        raise Unreadable(
            f"it has over {limits.pages:,} pages, the limit. Split it, or raise limits.pages in the config."
        )
    return closing(document)


def sha256_of(path: Path, limits: Limits = _DEFAULT_LIMITS) -> str:
    """Empty for a file that cannot be read or is over the limit."""
    try:
        _check_file(path, limits)
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except (OSError, Unreadable):
        return ""


def _read(path: Path, limits: Limits, password: str | None) -> SourceFile:
    try:
        _check_file(path, limits)
        data = path.read_bytes()
    except OSError as error:
        raise Unreadable(f"it cannot be read: {error.strerror}.") from None
    if not data:
        raise Unreadable(f"the file is empty. {ASK_AGAIN}")
    if (kind := format_of(data)) is None:
        raise Unreadable("its content is neither a PDF nor an image. Ask the sender for the document as a PDF or JPEG.")
    return SourceFile(path, hashlib.sha256(data).hexdigest(), kind, data, password)


def _check_file(path: Path, limits: Limits) -> None:
    megabytes = path.stat().st_size / 1e6
    if not path.is_file():
        raise Unreadable("it is not a regular file, or is a folder that cannot be listed.")
    if megabytes > limits.megabytes:
        raise Unreadable(
            f"it is {megabytes:,.1f} MB, over the limit of {limits.megabytes:g} MB. "
            "Split it, or raise limits.megabytes in the config."
        )
