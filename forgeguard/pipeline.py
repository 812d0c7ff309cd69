"""One file, from its bytes to its report. A batch runs the same steps, page by page, in its workers."""

import hashlib
import os
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from forgeguard import __version__
from forgeguard.assets import MODELS
from forgeguard.config import Config, Profile, load_config
from forgeguard.errors import NotExamined, Unreadable, UsageError, described
from forgeguard.funnel.verdict import verdict
from forgeguard.ingest.document import Document, open_document, sha256_of
from forgeguard.report.wording import page_ranges
from forgeguard.results import PageReport, Report, Verdict, printable

__all__ = ["FileFacts", "PageOutcome", "Report", "Scanner", "scan"]


def scan(
    path: str | os.PathLike[str],
    *,
    config: Config | str | os.PathLike[str] | None = None,
    profile: Profile | None = None,
    only: Iterable[str] | None = None,
    lang: str | None = None,
    password: str | None = None,
    index: str | os.PathLike[str] | None = None,
) -> Report:
    """Examine one PDF or image in this process. Nothing is written, except to `index` if one is given.

    A file that cannot be read gives a report whose verdict is `error`. A wrong argument or config, or a missing
    Tesseract, raises `UsageError`.
    """
    if not isinstance(config, Config):
        config = load_config(Path(config) if config else None, profile)
    scanner = Scanner.checked(config.narrowed(only, lang), password, Path(index) if index else None)
    return scanner.scan(Path(path))


@dataclass(frozen=True)
class FileFacts:
    sha256: str
    page_count: int = 0  # 0 for a file that could not be opened
    notes: Sequence[str] = ()
    problems: Sequence[str] = ()

    @classmethod
    def of(cls, document: Document) -> "FileFacts":
        return cls(document.file.sha256, document.page_count, document.notes, document.problems)


@dataclass(frozen=True)
class PageOutcome:
    number: int
    report: PageReport | None = None  # None for a page that could not be decoded
    notes: Sequence[str] = ()
    problems: Sequence[str] = ()
    settled: bool = True  # false where another try might do better: after a crash, or a check that failed


@dataclass(frozen=True)
class Scanner:
    """Everything but the file that decides a report."""

    config: Config
    models: dict[str, str]  # file name to SHA-256
    password: str | None = field(default=None, repr=False)
    index: Path | None = None
    version: str = __version__

    @classmethod
    def checked(cls, config: Config, password: str | None = None, index: Path | None = None) -> "Scanner":
        """Raises `UsageError` now for whatever would fail on every file."""
        from forgeguard.funnel.survey import voting_signals
        from forgeguard.page.tesseract import require_tesseract

        voting_signals(config)
        require_tesseract(config.lang)
        if index:
            from forgeguard.reuse.index import check_index

            check_index(index)
        return cls(config, model_hashes(config), password, index and index.absolute())

    def scan(self, path: Path) -> Report:
        try:
            self.register(path)
            with self.open(path) as document:
                pages = [self.examine(document, number) for number in range(1, document.page_count + 1)]
                return self.report(path, FileFacts.of(document), pages)
        except Unreadable as error:
            return self.report(path, self.unreadable(path, str(error)), [])

    def open(self, path: Path) -> AbstractContextManager[Document]:
        return open_document(path, self.config.limits, self.password)

    def register(self, path: Path) -> None:
        if self.index:
            from forgeguard.reuse.index import register

            register(self.index, path, self.config, self.password)

    def unreadable(self, path: Path, cause: str) -> FileFacts:
        return FileFacts(sha256_of(path, self.config.limits), problems=[_sentence(cause)])

    def examine(self, document: Document, number: int) -> PageOutcome:
        from forgeguard.funnel.examine import examine
        from forgeguard.page.legibility import legible_page

        notes: list[str] = []
        problems: list[str] = []
        report, settled = None, True
        try:
            source = document.page(number)
            report = PageReport(page=number, width=source.width, height=source.height)
            page = legible_page(source, self.config)
            del source  # a turned page has pixels of its own
            notes = page.notes
            report, problems = examine(page)
            settled = False  # until the index has answered too
            if self.index:
                from forgeguard.reuse.matches import earlier_claims, merged

                reused, remarks = earlier_claims(self.index, page)
                notes += remarks
                score = max([report.score, *(finding.confidence for finding in reused)])
                report = report.model_copy(update={"findings": merged(report.findings, reused), "score": score})
            settled = not problems
        except NotExamined as problem:
            problems.append(str(problem))
        except UsageError:
            raise
        except Exception as error:
            problems.append(f"its examination failed: {described(error)}")
            settled = False
        return PageOutcome(number, report, notes, problems, settled)

    def report(self, path: Path, facts: FileFacts, outcomes: Sequence[PageOutcome]) -> Report:
        pages = [outcome.report for outcome in outcomes if outcome.report]
        findings = [finding for page in pages for finding in page.findings]
        problems = [*facts.problems, *_by_page(((o.number, o.problems) for o in outcomes), facts.page_count)]
        return Report(
            file=printable(path),
            sha256=facts.sha256,
            verdict=verdict(findings, problems, self.config.funnel) if facts.page_count else Verdict.ERROR,
            score=max((page.score for page in pages), default=0.0),
            pages=pages,
            notes=[*facts.notes, *_by_page(((o.number, o.notes) for o in outcomes), facts.page_count)],
            problems=problems,
            version=self.version,
            config=self.config.model_dump(mode="json"),
            models=self.models,
        )


def model_hashes(config: Config) -> dict[str, str]:
    paths = {path.name: path for path in sorted(MODELS.glob("*.onnx"))}
    adapted = {"localiser.onnx": config.localiser, "words.onnx": config.word_model}
    paths |= {name: path for name, path in adapted.items() if path}
    try:
        return {name: _sha256(path, path.stat().st_ctime_ns) for name, path in paths.items()}
    except OSError as error:
        raise UsageError(f"cannot read the model {error.filename}: {error.strerror}") from None


@cache
def _sha256(path: Path, _changed_at: int) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _by_page(remarks: Iterable[tuple[int, Sequence[str]]], page_count: int) -> list[str]:
    """Each remark once, with the pages that it holds for, unless it holds for them all."""
    numbers: dict[str, list[int]] = {}
    for number, texts in remarks:
        for text in dict.fromkeys(texts):
            numbers.setdefault(text, []).append(number)
    return [
        _sentence(text) if len(pages) == page_count else f"Page{'s' * (len(pages) > 1)} {page_ranges(pages)}: {text}"
        for text, pages in numbers.items()
    ]


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
