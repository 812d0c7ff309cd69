"""What a worker is asked to do for one file."""

import os
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from forgeguard import __version__
from forgeguard.batch.output import Stamp, writing
from forgeguard.errors import Unreadable, UsageError
from forgeguard.ingest.document import Document, sha256_of
from forgeguard.pipeline import FileFacts, PageOutcome, Scanner, model_hashes
from forgeguard.report.folder import write_report


@dataclass(frozen=True)
class FileJob:
    scanner: Scanner
    given: Path
    source: Path
    folder: Path  # absolute
    setup: str | None  # what the stamp will say; None where the result must not be reused
    annotate: bool = False
    problems: Sequence[str] = ()  # known before the scan
    pages: int = 1  # as far as is known before the scan
    threads: int = 1  # for each of its calls

    @property
    def seconds(self) -> float:
        return self.scanner.config.limits.seconds_per_page

    def register(self) -> None:
        with suppress(Unreadable):  # its scan will say why
            self.scanner.register(self.source)

    def matches(self) -> str:
        """Changes whenever the index would say something else about this file."""
        from forgeguard.reuse.matches import match_state

        assert self.scanner.index
        return match_state(self.scanner.index, self.source, sha256_of(self.source, self.scanner.config.limits))

    def begin(self) -> FileFacts | None:
        """A file of several pages is only opened, so that they can be shared out. Any other is finished here."""
        self._prepare()
        try:
            with self.scanner.open(self.source) as document:
                facts = FileFacts.of(document)
                if facts.page_count > 1:
                    return facts
                pages = [self.scanner.examine(document, 1)]
        except Unreadable as error:
            facts, pages = self.scanner.unreadable(self.source, str(error)), []
        self.write(facts, pages)
        return None

    def examine(self, sha256: str, number: int) -> PageOutcome:
        self._prepare()
        try:
            return self.scanner.examine(_LAST_OPENED.get(self, sha256), number)
        except Unreadable as error:
            return PageOutcome(number, problems=[str(error)], settled=False)

    def write(self, facts: FileFacts, pages: Sequence[PageOutcome], pictures: bool = True) -> None:
        facts = replace(facts, problems=[*facts.problems, *self.problems])
        report = self.scanner.report(self.given, facts, pages)
        stamp = Stamp(str(self.source), facts.sha256)
        with writing(self.folder):
            stamp.write(self.folder)
            source = self.source if pictures else Path(os.devnull)
            write_report(report, source, self.folder, self.scanner.password, self.annotate and pictures)
            if pictures and pages and all(page.settled for page in pages):
                replace(stamp, setup=self.setup).write(self.folder)

    def _prepare(self) -> None:
        import cv2

        from forgeguard.page.networks import use_threads

        self._check_installation()
        cv2.setNumThreads(self.threads)
        use_threads(self.threads)

    def _check_installation(self) -> None:
        """On a cluster, this machine may not be the one that the report will speak for."""
        if self.scanner in _CHECKED:
            return
        if (self.scanner.version, self.scanner.models) != (__version__, model_hashes(self.scanner.config)):
            raise UsageError(f"the worker on {os.uname().nodename} has another version of ForgeGuard or its models")
        _CHECKED[:] = [self.scanner]


def page_count(scanner: Scanner, source: Path) -> int:
    """0 for a file that cannot be opened."""
    try:
        with scanner.open(source) as document:
            return document.page_count
    except Unreadable:
        return 0


class _LastOpened:
    """Opening a long PDF for each of its pages would take time that grows with the square of its length."""

    def __init__(self) -> None:
        self._stack = ExitStack()
        self._document: Document | None = None

    def get(self, job: FileJob, sha256: str) -> Document:
        if not self._document or (self._document.file.path, self._document.file.sha256) != (job.source, sha256):
            self._document = None
            self._stack.close()
            self._document = self._stack.enter_context(job.scanner.open(job.source))
        if self._document.file.sha256 != sha256:
            raise Unreadable("the file changed while it was being scanned. Scan it again.")
        return self._document


_LAST_OPENED = _LastOpened()
_CHECKED: list[Scanner] = []
