"""The costly half of each file's scan, computed once and kept, so that thousands of settings can be tried on it."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import BaseModel, ConfigDict

import forgeguard
from forgeguard.batch.output import writing
from forgeguard.batch.pool import Lost, Pool
from forgeguard.config import Config
from forgeguard.errors import NotExamined, Unreadable, UsageError, described
from forgeguard.evaluate.labels import Label
from forgeguard.evaluate.matching import Prediction, as_fractions
from forgeguard.evaluate.metrics import Outcome
from forgeguard.evaluate.running import check_pages, each_file
from forgeguard.funnel.decide import Suspect, decide
from forgeguard.funnel.loose import Candidate, Vote
from forgeguard.funnel.survey import Survey, costly_signals, has_suspect, signal_of, survey
from forgeguard.geometry import Box
from forgeguard.ingest.document import Document, open_document, sha256_of
from forgeguard.page import Page
from forgeguard.page.legibility import legible_page
from forgeguard.pipeline import Scanner
from forgeguard.report.atomic import write_atomically
from forgeguard.results import Verdict

_SURVEYING_CODE = ("ingest", "page", "signals", "funnel")


@dataclass(frozen=True)
class PageSurvey:
    number: int
    width: int  # of the frame
    height: int
    to_frame: list[list[float]]
    survey: Survey
    # With the signals that a scan measures only on suspicion. Whether there is any depends on the settings being tried.
    closer_look: Survey | None = None

    def under(self, config: Config) -> "PageSurvey":
        """The survey that a scan with this config would make."""
        if self.closer_look and has_suspect(self.survey.candidates, config):
            return replace(self, survey=self.closer_look, closer_look=None)
        return replace(self, closer_look=None)

    def predictions(self, suspect: Suspect) -> list[Prediction]:
        matrix = np.array(self.to_frame)
        boxes = (b and b.transformed(matrix).clipped(self.width, self.height) for b in (suspect.box, suspect.source))
        return [
            Prediction(round(suspect.confidence, 3), suspect.category, box, self.number)
            for box in as_fractions(boxes, self.width, self.height)
        ]


class FileSurvey(BaseModel):
    model_config = ConfigDict(ser_json_inf_nan="constants")

    cache_version: Literal[1] = 1
    page_count: int = 0  # 0 for a file that could not be opened
    pages: list[PageSurvey] = []
    problems: list[str] = []


@dataclass(frozen=True)
class Case:
    label: Label
    file: FileSurvey

    def outcome(self, config: Config, pages: Sequence[PageSurvey] | None = None) -> Outcome:
        """What a scan with this config would say. `pages` stand in for the file's own."""
        pages = [page.under(config) for page in self.file.pages] if pages is None else pages
        decided = [(page, decide(page.survey, config)) for page in pages]
        predicted = [p for page, decision in decided for s in decision.suspects for p in page.predictions(s)]
        quiet = (
            Verdict.ERROR if not self.file.page_count else Verdict.INCOMPLETE if self.file.problems else Verdict.CLEAR
        )
        score = max((round(decision.score, 4) for _, decision in decided), default=0.0)
        return Outcome(self.label, predicted, Verdict.REVIEW if predicted else quiet, score)


def survey_set(pool: Pool, scanner: Scanner, labels: Sequence[Label], cache: Path) -> Iterator[Case]:
    """Cached files first. A file with a problem is surveyed again each time, since the cause may have been mended."""
    with writing(cache):
        cache.mkdir(parents=True, exist_ok=True)
    setup = _setup(scanner)
    places = {label.path: cache / f"{sha256_of(label.path, scanner.config.limits)}-{setup}.json" for label in labels}
    owed = []
    for label in labels:
        try:
            known = FileSurvey.model_validate_json(places[label.path].read_bytes())
        except (OSError, ValueError):
            owed.append(label)
        else:
            check_pages(label, known.page_count)
            yield Case(label, known)
    for label, surveyed in each_file(pool, scanner, partial(survey_file, scanner), owed):
        if isinstance(surveyed, Lost):
            surveyed = FileSurvey(problems=[surveyed.cause])
        if not surveyed.problems:
            with writing(cache):
                write_atomically(places[label.path], surveyed.model_dump_json().encode())
        yield Case(label, surveyed)


def survey_file(scanner: Scanner, label: Label) -> FileSurvey:
    try:
        with open_document(label.path, scanner.config.limits, scanner.password) as document:
            file = FileSurvey(page_count=document.page_count)
            for number in range(1, document.page_count + 1):
                try:
                    file.pages.append(_survey_page(document, number, scanner.config))
                except UsageError:
                    raise
                except Exception as error:
                    file.problems.append(str(error) if isinstance(error, NotExamined) else described(error))
            file.problems += [
                *document.problems,
                *(problem for page in file.pages for problem in (page.closer_look or page.survey).problems),
            ]
            return file
    except Unreadable as error:
        return FileSurvey(problems=[str(error)])


def _survey_page(document: Document, number: int, config: Config) -> PageSurvey:
    page = legible_page(document.page(number), config)
    costly = costly_signals(config)
    first = _survey_with(page, config, lambda name: {"weight": 0} if signal_of(name) in costly else {})
    closer_look = None
    if any(
        found and set(map(signal_of, config.categories[c].voters)) & set(costly)
        for c, found in first.candidates.items()
    ):
        closer_look = _survey_with(page, config, lambda name: {"on_suspicion": False})
    source = page.source
    return PageSurvey(number, source.width, source.height, source.to_frame.tolist(), first, closer_look)


def _survey_with(page: Page, config: Config, change: Callable[[str], dict[str, float]]) -> Survey:
    """With a change to each voter. The page keeps its measurements, so a second survey costs only what is new."""
    categories = {
        category: own.model_copy(update={"voters": {n: v.model_copy(update=change(n)) for n, v in own.voters.items()}})
        for category, own in config.categories.items()
    }
    page.config = config.model_copy(update={"categories": categories})
    whole = survey(page)
    bare = {c: [Candidate(tuple(map(_bare, one.votes))) for one in found] for c, found in whole.candidates.items()}
    return replace(whole, candidates=bare)


def _bare(vote: Vote) -> Vote:
    """In plain numbers, and without the words, which can quote the document."""
    box, source = (b and Box.from_edges(b.x, b.y, b.right, b.bottom) for b in (vote.region.box, vote.region.source))
    region = replace(vote.region, box=box, source=source, score=float(vote.region.score), seen="", details={})
    return Vote(vote.voter, region, float(vote.deviations))


def _setup(scanner: Scanner) -> str:
    """A digest of all that decides a survey. Of the strict stage's numbers, only a weight of 0 does."""
    config = scanner.config
    voters = {
        category: [(name, v.model_dump(exclude={"weight"})) for name, v in settings.voters.items() if v.weight]
        for category, settings in config.categories.items()
    }
    rest = config.model_dump(mode="json", exclude={"funnel", "categories", "profile", "limits"})
    digest = hashlib.sha256(json.dumps([scanner.version, scanner.models, config.funnel.loose_k, voters, rest]).encode())
    for package in _SURVEYING_CODE:  # whoever edits a signal must not be served its old scores
        for module in sorted((Path(forgeguard.__file__).parent / package).rglob("*.py")):
            digest.update(module.read_bytes())
    return digest.hexdigest()[:16]
