"""The scanned file, opened again to be pictured."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from forgeguard.config import Limits
from forgeguard.errors import Unreadable
from forgeguard.ingest.document import Document, open_document
from forgeguard.results import Report


@contextmanager
def reopened(report: Report, path: Path, password: str | None) -> Iterator[Document]:
    """Under the scan's own limits. Raises `Unreadable`, also where the file is no longer the one that was scanned."""
    with open_document(path, Limits.model_validate(report.config.get("limits", {})), password) as document:
        if document.file.sha256 != report.sha256:
            raise Unreadable("it changed while it was being scanned. Scan it again.")
        yield document
