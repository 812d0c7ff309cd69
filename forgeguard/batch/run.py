"""A batch: register, skip what is current, scan the rest, and write the overview."""

import hashlib
import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Protocol, cast

from forgeguard.batch.inputs import Input
from forgeguard.batch.output import Folders, Stamp, stamped_folders, writing
from forgeguard.batch.pool import Call, Lost, Plan, Pool, run_plans
from forgeguard.batch.tasks import FileJob, page_count
from forgeguard.errors import CannotWrite
from forgeguard.ingest.document import sha256_of
from forgeguard.pipeline import FileFacts, PageOutcome, Scanner
from forgeguard.report.folder import lacks_annotation, read_report
from forgeguard.report.overview import write_overview
from forgeguard.results import Report, printable


class Meter(Protocol):
    def advance(self, steps: float = 1) -> None: ...


@dataclass(frozen=True)
class Scanned:
    report: Report
    folder: Path
    resumed: bool  # the report was current, so the file was not scanned again


@dataclass(frozen=True)
class Batch:
    scanner: Scanner
    pool: Pool
    out: Path
    meter: Callable[[str, int], AbstractContextManager[Meter]]  # given what is being done, and to how many files
    force: bool = False
    annotate: bool = False

    def run(self, inputs: Sequence[Input]) -> Iterator[Scanned]:
        """In the inputs' order, whatever order the workers finish in. The caller holds the output folder's lock."""
        jobs = self._jobs(inputs)
        current = [not self.force and self._is_current(job) for job in jobs]
        if current.count(False) == 1:  # the other cores would idle
            jobs = [replace(job, threads=self.pool.lone_threads) for job in jobs]
        done, told = current.copy(), 0
        with self.meter("Scanning", current.count(False)) as meter:
            plans = (_scanned(job, place, meter) for place, job in enumerate(jobs) if not current[place])
            finishing = run_plans(self.pool, plans, meter.advance)
            while told < len(jobs):
                if done[told]:
                    yield Scanned(_written(jobs[told]), jobs[told].folder, current[told])
                    told += 1
                else:
                    done[next(finishing)] = True
        with writing(self.out):
            write_overview(self.out, self._overview(jobs))

    def _jobs(self, inputs: Sequence[Input]) -> list[FileJob]:
        scanner, folders = self.scanner, Folders(self.out, self.scanner.config.limits)
        setup = _digest(json.dumps([scanner.version, scanner.models, scanner.config.model_dump(mode="json")]))
        out = self.out.absolute()
        jobs = [
            FileJob(
                scanner, file.given, file.source, out / folders.assign(file.source, file.mirror), setup, self.annotate
            )
            for file in inputs
        ]
        return self._indexed(jobs) if scanner.index else jobs

    def _indexed(self, jobs: list[FileJob]) -> list[FileJob]:
        """Every file enters the index before any is looked up, so that their order does not matter."""
        by_source = {job.source: job for job in jobs}
        for doing, plan in (("Indexing", _registered), ("Matching", _matched)):
            with self.meter(doing, len(jobs)) as meter:
                for job in run_plans(self.pool, map(plan, list(by_source.values()))):
                    by_source[job.source] = job
                    meter.advance()
        return list(by_source.values())

    def _is_current(self, job: FileJob) -> bool:
        stamp = Stamp.read(job.folder)
        return bool(
            stamp
            and job.setup
            and stamp == Stamp(str(job.source), sha256_of(job.source, self.scanner.config.limits), job.setup)
            and (report := read_report(job.folder))
            and not (self.annotate and lacks_annotation(report, job.folder))
        )

    def _overview(self, jobs: Sequence[FileJob]) -> Iterator[tuple[Path, Report]]:
        """This run's files, and earlier runs' while they still exist: scanning one file must not empty the queue."""
        out = self.out.absolute()
        for job in jobs:
            yield job.folder.relative_to(out), _written(job)
        listed = {str(job.source) for job in jobs}
        for folder, stamp in stamped_folders(out):
            if stamp.source not in listed and os.path.lexists(stamp.source) and (report := read_report(out / folder)):
                listed.add(stamp.source)
                if Path(report.file).absolute() != Path(stamp.source):  # it was named from another folder
                    report.file = printable(Path(stamp.source))
                yield folder, report


def _scanned(job: FileJob, place: int, meter: Meter) -> Plan[int]:
    [begun] = yield [Call(job.begin, job.seconds)]
    if not isinstance(begun, FileFacts):  # a longer file's progress is counted by its pages
        meter.advance()
    if begun is None:
        return place
    pages: list[PageOutcome] = []
    if isinstance(begun, Lost):
        facts = job.scanner.unreadable(job.source, begun.cause)
    else:
        facts = cast(FileFacts, begun)
        job, numbers = replace(job, threads=max(job.threads // facts.page_count, 1)), range(1, facts.page_count + 1)
        results = yield [Call(partial(job.examine, facts.sha256, n), job.seconds, 1 / len(numbers)) for n in numbers]
        pages = [
            PageOutcome(n, problems=[page.cause], settled=False) if isinstance(page, Lost) else cast(PageOutcome, page)
            for n, page in zip(numbers, results, strict=True)
        ]
        [written] = yield [Call(partial(job.write, facts, pages), job.seconds * facts.page_count)]
        if not isinstance(written, Lost):
            return place
        facts = replace(facts, problems=[*facts.problems, f"Its pages could not be drawn: {written.cause}"])
    # Here and without pictures, so that nothing decodes the file again.
    job.write(facts, pages, pictures=False)
    return place


def _registered(job: FileJob) -> Plan[FileJob]:
    [result] = yield [Call(partial(page_count, job.scanner, job.source), job.seconds)]
    if isinstance(result, int) and result:
        job = replace(job, pages=result)
        [result] = yield [Call(job.register, job.seconds * job.pages)]
    if isinstance(result, Lost):
        return replace(job, setup=None, problems=[f"It could not be added to the index: {result.cause}"])
    return job


def _matched(job: FileJob) -> Plan[FileJob]:
    [state] = yield [Call(job.matches, job.seconds * job.pages)]
    return replace(job, setup=_digest(f"{job.setup} {state}") if job.setup and isinstance(state, str) else None)


def _written(job: FileJob) -> Report:
    if (report := read_report(job.folder)) is None:
        raise CannotWrite(f"the report in {job.folder} is missing. Do all machines share that folder?")
    return report.model_copy(update={"file": printable(job.given)})


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
