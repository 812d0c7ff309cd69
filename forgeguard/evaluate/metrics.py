"""Precision, recall, F1 and false alarms, with bootstrap intervals over source documents."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from pydantic import BaseModel

from forgeguard.evaluate.labels import Label
from forgeguard.evaluate.matching import Prediction, pair, pair_by_category, predictions
from forgeguard.geometry import Array
from forgeguard.results import Category, Report, Verdict

WEIGHTS = dict(zip(Category, (0.10, 0.10, 0.15, 0.10, 0.10, 0.05, 0.10, 0.15, 0.15), strict=True))
_LOOSE_IOU = 0.1
_RESAMPLES = 1000
_Z_95 = 1.96


@dataclass(frozen=True)
class Outcome:
    """What a scan said of one labelled file."""

    label: Label
    predicted: list[Prediction]
    verdict: Verdict
    score: float

    @classmethod
    def of(cls, label: Label, report: Report) -> "Outcome":
        return cls(label, predictions(report), report.verdict, report.score)

    @property
    def false_alarm(self) -> bool:
        """A genuine file that could not be examined costs an examiner's time too."""
        return not self.label.truths and self.verdict is not Verdict.CLEAR

    @property
    def caught(self) -> bool:
        return bool(self.label.truths) and self.verdict in (Verdict.REVIEW, Verdict.HIGH_RISK)


class Figure(BaseModel):
    """A value and its 95% interval."""

    value: float
    low: float
    high: float


class CategoryFigures(BaseModel):
    labelled: int
    predicted: int
    hits: int
    precision: Figure | None
    recall: Figure | None
    f1: Figure | None


class Figures(BaseModel):
    """None stands for a figure that the set cannot give, such as recall where nothing is forged."""

    files: int
    forged: int
    unexamined: int
    weighted_f1: Figure | None
    weighted_recall: Figure | None
    any_category_f1: Figure | None
    loose_f1: Figure | None
    caught: Figure | None
    false_alarms: Figure | None
    auc: float | None
    categories: dict[Category, CategoryFigures]


class Evaluation(BaseModel):
    schema_version: Literal[1] = 1
    all: Figures
    by: dict[str, dict[str, Figures]]  # tag, then the tag's value


class Resampled:
    """Totals of the set as it is (row 0) and of each bootstrap resample. One set always gets the same resamples."""

    def __init__(self, outcomes: Sequence[Outcome]) -> None:
        names, document = np.unique([outcome.label.document for outcome in outcomes], return_inverse=True)
        drawn = np.random.default_rng(0).multinomial(len(names), np.full(len(names), 1 / len(names)), _RESAMPLES)
        times = np.vstack([np.ones(len(names)), drawn])[:, document]
        boxes = np.tensordot(times, np.array([box_counts(outcome) for outcome in outcomes]), 1)
        self.hits, self.labelled, self.predicted = np.moveaxis(boxes, -1, 0)
        files = times @ np.array(
            [(bool(o.label.truths), o.caught, not o.label.truths, o.false_alarm) for o in outcomes]
        )
        self.forged, self.caught, self.genuine, self.false_alarms = files.T
        self.precision = _share(self.hits, self.predicted)
        self.recall = _share(self.hits, self.labelled)
        self.f1 = _share(2 * self.hits, (self.labelled + self.predicted) * (self.labelled > 0))
        self.weighted_f1, self.weighted_recall = weighted(self.f1), weighted(self.recall)


def box_counts(outcome: Outcome) -> list[tuple[int, int, int]]:
    """Hits, labelled and predicted boxes: for each category, then with categories ignored, then loosely."""
    predicted, truths = outcome.predicted, outcome.label.truths
    ignoring = [pair(predicted, truths), pair(predicted, truths, _LOOSE_IOU)]
    return [
        (len(p.hits), len(p.hits) + len(p.missed), len(p.hits) + len(p.false))
        for p in [*pair_by_category(predicted, truths).values(), *ignoring]
    ]


def weighted(by_category: Array) -> Array:
    """The weighted mean along the last axis, of the categories that have a value."""
    values, weights = by_category[..., : len(WEIGHTS)], np.array(list(WEIGHTS.values()))
    return _share(np.nan_to_num(values) @ weights, np.isfinite(values) @ weights)


def figures(outcomes: Sequence[Outcome]) -> Figures:
    totals = Resampled(outcomes)
    return Figures(
        files=len(outcomes),
        forged=int(totals.forged[0]),
        unexamined=sum(outcome.verdict in (Verdict.ERROR, Verdict.INCOMPLETE) for outcome in outcomes),
        weighted_f1=figure(totals.weighted_f1),
        weighted_recall=figure(totals.weighted_recall),
        any_category_f1=figure(totals.f1[:, -2]),
        loose_f1=figure(totals.f1[:, -1]),
        caught=_rate(totals.caught, totals.forged),
        false_alarms=_rate(totals.false_alarms, totals.genuine),
        auc=_auc(outcomes),
        categories={
            category: CategoryFigures(
                labelled=int(totals.labelled[0, column]),
                predicted=int(totals.predicted[0, column]),
                hits=int(totals.hits[0, column]),
                precision=_rate(totals.hits[:, column], totals.predicted[:, column]),
                recall=_rate(totals.hits[:, column], totals.labelled[:, column]),
                f1=figure(totals.f1[:, column]),
            )
            for column, category in enumerate(Category)
            if totals.labelled[0, column] or totals.predicted[0, column]
        },
    )


def evaluation(outcomes: Sequence[Outcome], tags: Sequence[str]) -> Evaluation:
    by = {}
    for tag in tags:
        values = sorted({outcome.label.tags[tag] for outcome in outcomes if tag in outcome.label.tags})
        by[tag] = {value: figures([o for o in outcomes if o.label.tags.get(tag) == value]) for value in values}
    return Evaluation(all=figures(outcomes), by=by)


def figure(resampled: Array) -> Figure | None:
    if np.isnan(resampled[0]):
        return None
    low, high = np.nanpercentile(resampled, (2.5, 97.5))
    return Figure(value=resampled[0], low=low, high=high)


def _rate(count: Array, total: Array) -> Figure | None:
    """Never narrower than Wilson's interval: 0 alarms in 20 files resamples to 0 every time, yet proves little."""
    if (rate := figure(_share(count, total))) is None:
        return None
    pull = _Z_95**2 / total[0]
    middle = (rate.value + pull / 2) / (1 + pull)
    reach = (pull * rate.value * (1 - rate.value) + pull**2 / 4) ** 0.5 / (1 + pull)
    low, high = np.clip([min(rate.low, middle - reach), max(rate.high, middle + reach)], 0, 1)
    return Figure(value=rate.value, low=low, high=high)


def _share(part: Array, whole: Array) -> Array:
    return np.divide(part, whole, out=np.full(np.shape(part), np.nan), where=whole > 0)


def _auc(outcomes: Sequence[Outcome]) -> float | None:
    """The chance that a forged file outranks a genuine one."""
    genuine = np.sort([outcome.score for outcome in outcomes if not outcome.label.truths])
    forged = [outcome.score for outcome in outcomes if outcome.label.truths]
    if not forged or not len(genuine):
        return None
    below, not_above = np.searchsorted(genuine, forged, "left"), np.searchsorted(genuine, forged, "right")
    return float((below + not_above).mean() / (2 * len(genuine)))
