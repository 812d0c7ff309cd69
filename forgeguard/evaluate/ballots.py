"""A set's candidates as arrays, so that the strict vote can be taken for many settings at once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from forgeguard.config import Config
from forgeguard.evaluate.matching import RIGHT_IOU, agreement
from forgeguard.evaluate.metrics import Outcome
from forgeguard.evaluate.surveys import Case, PageSurvey
from forgeguard.funnel.decide import Suspect, same_edit, suspect_of, vetoed
from forgeguard.funnel.loose import Candidate
from forgeguard.geometry import Array
from forgeguard.results import Category

_ROUNDING = 1e-9


@dataclass(frozen=True)
class _Entry:
    file: int
    page: PageSurvey
    candidate: Candidate
    suspect: Suspect  # as if every vote counted


class Ballot:
    """One category's candidates, in file order. Rows are candidates, and columns are the voters that have a weight."""

    def __init__(self, cases: Sequence[Case], category: Category, config: Config) -> None:
        self.category = category
        voters = config.categories[category].voters
        self.voters = [name for name, voter in voters.items() if voter.weight]
        self.entries = [
            _Entry(file, page, candidate, suspect)
            for file, case in enumerate(cases)
            for page in case.file.pages
            for candidate in page.survey.candidates.get(category, [])
            if not vetoed(suspect := _suspect(category, candidate, page), page.survey, config.funnel)
        ]
        self.files = np.array([entry.file for entry in self.entries], int)
        self.has_source = np.array([entry.suspect.source is not None for entry in self.entries], bool)
        self.scores = np.zeros((len(self.entries), len(self.voters)))
        self.deviations = np.full(self.scores.shape, -np.inf)
        truths = [
            (n, truth) for n, case in enumerate(cases) for truth in case.label.truths if truth.category is category
        ]
        self.truth_files = np.array([file for file, _ in truths], int)
        in_file = defaultdict(list)
        for number, (file, _) in enumerate(truths):
            in_file[file].append(number)
        hits = []
        for row, entry in enumerate(self.entries):
            for vote in entry.candidate.votes:
                cell = row, self.voters.index(vote.voter)
                self.scores[cell], self.deviations[cell] = vote.region.score, vote.deviations
            for box in entry.page.predictions(entry.suspect) if entry.file in in_file else ():
                hits += [(row, n) for n in in_file[entry.file] if agreement(box, truths[n][1]) >= RIGHT_IOU]
        self.hit_rows, self.hit_truths = np.array(hits, int).reshape(-1, 2).T
        self.right = np.isin(np.arange(len(self.entries)), self.hit_rows)

    def weights(self, config: Config) -> Array:
        return np.array([config.categories[self.category].voters[name].weight for name in self.voters])

    def confidences(self, config: Config, k: float | None = None, weights: Array | None = None) -> Array:
        """`funnel.strict` for every candidate: with the config's settings, or one row for each row of `weights`."""
        settings = config.categories[self.category]
        weights = self.weights(config) if weights is None else weights
        counted = self.deviations >= (settings.k if k is None else k)
        if config.funnel.vote == "agreement":
            sureness = weights @ counted.T / weights.sum(axis=-1, keepdims=True)
        else:
            sureness = 0.5 + 0.5 * np.tanh((settings.bias + weights @ (self.scores * counted).T) / 2)
        return sureness * (counted.sum(axis=1) >= config.funnel.min_agreeing)


class Ballots:
    """Every category that has a voter, and which of their candidates claim the same edit."""

    def __init__(self, cases: Sequence[Case], config: Config) -> None:
        pages = [[page.under(config) for page in case.file.pages] for case in cases]
        self.cases = cases = [
            Case(case.label, case.file.model_copy(update={"pages": own}))
            for case, own in zip(cases, pages, strict=True)
        ]
        self.genuine = np.array([not case.label.truths for case in cases])
        self.troubled = np.array([bool(case.file.problems) for case in cases])
        voting = [c for c, settings in config.categories.items() if any(v.weight for v in settings.voters.values())]
        self.of = {category: Ballot(cases, category, config) for category in voting}
        self._entries = [entry for ballot in self.of.values() for entry in ballot.entries]
        ends = np.cumsum([len(ballot.entries) for ballot in self.of.values()], dtype=int)
        self._rows = {c: slice(end - len(b.entries), end) for (c, b), end in zip(self.of.items(), ends, strict=True)}
        self._has_source = np.array([entry.suspect.source is not None for entry in self._entries], bool)
        self._rivals = _rivals(self._entries)

    def sure(self, config: Config) -> Array:
        """All categories' confidences, with 0 for those under their threshold."""
        found = [(b.confidences(config), config.categories[c].threshold) for c, b in self.of.items()]
        return np.concatenate([[], *(sureness * (sureness >= least - _ROUNDING) for sureness, least in found)])

    def to_beat(self, category: Category, config: Config) -> Array:
        """The confidence that each candidate needs, lest another category take its edit."""
        sure = self.sure(config)
        standing = (sure + self._has_source) * (sure > 0)  # a copy with a known source comes before all others
        strongest = np.zeros(len(sure))
        np.maximum.at(strongest, self._rivals[:, 0], standing[self._rivals[:, 1]])
        return (strongest - self._has_source)[self._rows[category]]

    def flagged(self, config: Config, ignoring: Category | None = None) -> Array:
        """For each file, whether its verdict would be other than clear."""
        sure, flagged = self.sure(config), self.troubled.copy()
        for category, ballot in self.of.items():
            if category is not ignoring:
                flagged[ballot.files[sure[self._rows[category]] > 0]] = True
        return flagged

    def outcomes(self, config: Config, files: Array) -> list[Outcome]:
        """The funnel's own findings, made quick by showing it only the candidates that reach their thresholds."""
        kept: dict[int, dict[int, PageSurvey]] = defaultdict(dict)
        for row in np.flatnonzero(self.sure(config)):
            entry = self._entries[row]
            if (number := entry.page.number) not in kept[entry.file]:
                kept[entry.file][number] = replace(entry.page, survey=replace(entry.page.survey, candidates={}))
            kept[entry.file][number].survey.candidates.setdefault(entry.suspect.category, []).append(entry.candidate)
        return [self.cases[file].outcome(config, list(kept[file].values())) for file in np.flatnonzero(files).tolist()]


def _suspect(category: Category, candidate: Candidate, page: PageSurvey) -> Suspect:
    return suspect_of(category, candidate, list(candidate.votes), 0.0, page.survey)


def _rivals(entries: Sequence[_Entry]) -> Array:
    """Pairs of rows, in both orders."""
    on_page = defaultdict(list)
    for row, entry in enumerate(entries):
        on_page[entry.file, entry.page.number].append(row)
    pairs = []
    for rows in on_page.values():
        boxes = [entries[row].suspect.box or entries[row].page.survey.page_box for row in rows]
        left, top, right, bottom = np.array([(box.x, box.y, box.right, box.bottom) for box in boxes]).T
        before = (left[:, None] < right) & (top[:, None] < bottom)
        touching = ((rows[a], rows[b]) for a, b in np.argwhere(np.triu(before & before.T, 1)).tolist())
        pairs += [(a, b) for a, b in touching if same_edit(entries[a].suspect, entries[b].suspect)]
    return np.array(pairs + [(b, a) for a, b in pairs], int).reshape(-1, 2)
