"""The grid search. Arrays find each category's best point, and the funnel itself has to confirm the gain."""

import math
from dataclasses import dataclass

import numpy as np

from forgeguard.config import Config
from forgeguard.evaluate.ballots import Ballot, Ballots
from forgeguard.evaluate.grid import Grid, with_settings
from forgeguard.evaluate.matching import pair_by_category
from forgeguard.evaluate.metrics import weighted
from forgeguard.geometry import Array

_PASSES = 2
_BUDGET_STEPS = 4
_TIE_BREAK = 1e-4  # between equal recalls, fewer false boxes win
_CELLS_AT_ONCE = 2_000_000
_LAST_DIGIT = 1e-4


@dataclass(frozen=True)
class Search:
    ballots: Ballots
    start: Config
    grid: Grid
    files: Array  # true for those to fit on
    max_false_alarms: float | None = None  # None for the best weighted F1; else the most recall within this share

    def best(self) -> Config:
        genuine = self.ballots.genuine & self.files
        if self.max_false_alarms is None:
            config, budgets = self.start, [len(genuine)] * _PASSES
        else:
            allowed = math.floor(self.max_false_alarms * genuine.sum() + 1e-9)
            if genuine.sum() == self.files.sum():
                return self._quietened(allowed)
            # The allowance is let out in steps, or the first category would spend all of it.
            config, budgets = self._quietened(0), np.unique(np.linspace(0, allowed, _BUDGET_STEPS).round()).tolist()
        worth = self._worth(config)
        for budget in budgets:
            for ballot in self.ballots.of.values():
                proposed = self._best_point(ballot, config, budget)
                if proposed != config and (its_worth := self._worth(proposed)) > worth:
                    config, worth = proposed, its_worth
        return config

    def axes(self, ballot: Ballot) -> tuple[list[float], Array, Array]:
        """The values of k, the rows of weights and the thresholds. Those of the starting config are among them."""
        axes, start = self.grid.of(ballot.category), self.start.categories[ballot.category]
        deviations = ballot.deviations[self.files[ballot.files]]
        ks = sorted({start.k, *axes.k}, key=lambda k: abs(k - start.k)) if np.isfinite(deviations).any() else [start.k]
        weights = axes.weights(ballot.weights(self.start), (deviations > -np.inf).any(axis=0))
        return ks, weights, np.unique([start.threshold, *axes.threshold])

    def _best_point(self, ballot: Ballot, config: Config, budget: float) -> Config:
        labelled = int(self.files[ballot.truth_files].sum())
        if not labelled or not len(ballot.files):
            return config
        ks, weights, thresholds = self.axes(ballot)
        to_beat = np.where(self.files[ballot.files], self.ballots.to_beat(ballot.category, config), np.inf)
        genuine = self.ballots.genuine & self.files
        flagged = self.ballots.flagged(config, ballot.category) & genuine
        parts = np.array_split(weights, min(len(weights) * len(to_beat) // _CELLS_AT_ONCE + 1, len(weights)))
        counts = [
            _counts(ballot, ballot.confidences(config, k, part), to_beat, thresholds, genuine & ~flagged)
            for k in ks
            for part in parts
        ]
        hits, predicted, alarms = np.concatenate(counts, axis=1)
        worth = np.where(alarms <= max(budget - flagged.sum(), 0), self._objective(hits, labelled, predicted), -1)
        if worth.max() < 0:
            return config
        rows, columns = np.nonzero(worth == worth.max())
        tied = thresholds[columns[rows == rows[0]]]
        threshold = tied[np.abs(tied - self.start.categories[ballot.category].threshold).argmin()]
        k, row = divmod(rows[0], len(weights))
        chosen = dict(zip(ballot.voters, weights[row], strict=True))
        return with_settings(config, ballot.category, {"k": ks[k], "threshold": threshold}, chosen)

    def _objective(self, hits: Array, labelled: Array | int, predicted: Array) -> Array:
        f1 = 2 * hits / (labelled + predicted)
        return f1 if self.max_false_alarms is None else hits / labelled + _TIE_BREAK * f1

    def _worth(self, config: Config) -> float:
        outcomes = self.ballots.outcomes(config, self.files)
        pairings = (pair_by_category(o.predicted, o.label.truths).values() for o in outcomes)
        hits, missed, false = np.sum([[(len(p.hits), len(p.missed), len(p.false)) for p in f] for f in pairings], 0).T
        labelled = np.where(hits + missed, hits + missed, np.nan)
        return float(weighted(self._objective(hits, labelled, hits + false)))

    def _quietened(self, allowed: int) -> Config:
        """Thresholds raised as little as will do: the false alarm that is cheapest to silence goes first."""
        config, categories = self.start, list(self.ballots.of)
        loudest = np.zeros((len(self.files), len(categories)))
        for column, ballot in enumerate(self.ballots.of.values()):
            np.maximum.at(loudest[:, column], ballot.files, ballot.confidences(config))
        genuine = self.ballots.genuine & self.files
        allowed -= int((genuine & self.ballots.troubled).sum())  # no threshold clears those
        loudest = loudest[genuine & ~self.ballots.troubled]
        silencing = (np.floor(loudest / _LAST_DIGIT + 1e-3) + 1) * _LAST_DIGIT
        thresholds = np.array([config.categories[category].threshold for category in categories])
        while (alarms := (loudest >= np.maximum(thresholds, 1e-12)).any(axis=1)).sum() > max(allowed, 0):
            raised = np.maximum(np.minimum(silencing[alarms], 1), thresholds)
            raised = raised[(raised > loudest[alarms]).all(axis=1)]
            if not len(raised):
                break
            thresholds = raised[raised.sum(axis=1).argmin()]
        for category, threshold in zip(categories, thresholds, strict=True):
            config = with_settings(config, category, {"threshold": round(threshold, 10)})
        return config


def _counts(ballot: Ballot, confidences: Array, to_beat: Array, thresholds: Array, quiet_files: Array) -> Array:
    """Hits, predicted boxes and new false alarms, each for every row of confidences and every threshold."""
    live = np.flatnonzero(confidences.max(axis=0) >= np.maximum(to_beat, max(thresholds[0], 1e-12)))
    passed = np.zeros(confidences.shape, np.int16)  # how many of the thresholds
    sure = confidences[:, live]
    passed[:, live] = np.searchsorted(thresholds, sure, "right") * ((sure >= to_beat[live]) & (sure > 0))
    on_quiet = live[quiet_files[ballot.files[live]]]
    boxes = np.repeat(live, 1 + ballot.has_source[live])
    each = (
        _highest_by(passed[:, ballot.hit_rows], ballot.hit_truths),
        passed[:, boxes],
        _highest_by(passed[:, on_quiet], ballot.files[on_quiet]),
    )
    return np.array([_passing(levels, len(thresholds)) for levels in each])


def _highest_by(levels: Array, groups: Array) -> Array:
    order = np.argsort(groups)
    starts = np.unique(groups[order], return_index=True)[1]
    return np.maximum.reduceat(levels[:, order], starts, axis=1) if len(groups) else levels


def _passing(levels: Array, thresholds: int) -> Array:
    """For each row, how many of its levels reach each threshold."""
    rows = len(levels)
    cells = levels + np.arange(rows)[:, None] * (thresholds + 1)
    exactly = np.bincount(cells.ravel(), minlength=rows * (thresholds + 1)).reshape(rows, -1)
    return exactly[:, :0:-1].cumsum(axis=1)[:, ::-1]
