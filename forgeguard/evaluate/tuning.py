"""Tuning, cross-validated: every figure for the new settings comes from documents that they were not fitted on."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
import yaml

from forgeguard.config import CategoryConfig, Config
from forgeguard.errors import UsageError
from forgeguard.evaluate.ballots import Ballots
from forgeguard.evaluate.calibrate import calibrated
from forgeguard.evaluate.grid import Axes, Grid, tidy, with_settings
from forgeguard.evaluate.labels import Label
from forgeguard.evaluate.metrics import Figure, Figures, Resampled, figure, figures
from forgeguard.evaluate.search import Search
from forgeguard.evaluate.surveys import Case
from forgeguard.geometry import Array
from forgeguard.results import Category

USUAL_FALSE_ALARMS = 0.05


@dataclass(frozen=True)
class Plan:
    grid: Grid = Grid()
    max_false_alarms: float | None = None
    calibrate: bool = False
    folds: int = 5

    def checked(self, labels: Sequence[Label], config: Config) -> "Plan":
        """Raises `UsageError` before any signal is computed. A set with no forgery can only be tuned for quiet."""
        forged = sum(bool(label.truths) for label in labels)
        if (documents := len({label.document for label in labels})) < 2:
            raise UsageError("tuning needs at least two source documents, so that one can be held out")
        if self.calibrate and config.funnel.vote != "logistic":
            raise UsageError(
                f"--calibrate fits the logistic vote, and this config's funnel.vote is {config.funnel.vote}"
            )
        if self.calibrate and not forged:
            raise UsageError("--calibrate needs forged files. `forgeguard synth --from` makes them from genuine ones")
        if self.max_false_alarms is not None and forged == len(labels):
            raise UsageError("--max-false-alarms needs genuine files, and every file here is labelled as forged")
        rate = USUAL_FALSE_ALARMS if self.max_false_alarms is None and not forged else self.max_false_alarms
        return Plan(self.grid, rate, self.calibrate, min(self.folds, documents))


@dataclass(frozen=True)
class Ranking:
    """A category's candidates, save those whose edit another category won."""

    confidences: Array
    right: Array
    truth_confidences: Array  # for each labelled box, that of the surest candidate on it


@dataclass(frozen=True)
class Tuning:
    config: Config  # fitted on every file
    grid_points: int
    before: Figures
    after: Figures  # each file under the settings of the fold that held it out
    fitted: Figures  # the new config on the files that it was fitted on, as `eval` would find
    gain: Figure | None  # in the objective, from before to after
    rankings: dict[Category, tuple[Ranking, Ranking]]  # before and after


def tune(cases: Sequence[Case], start: Config, plan: Plan) -> Tuning:
    ballots = Ballots(cases, start)
    fold_of = folds([case.label for case in cases], plan.folds)
    held_out = [_search(ballots, start, plan, fold_of != fold).best() for fold in range(plan.folds)]
    search = _search(ballots, start, plan, np.ones(len(cases), bool))
    config = _sparing_untested(search.best(), start, ballots)
    before = [case.outcome(start) for case in cases]
    after = [case.outcome(held_out[fold]) for case, fold in zip(cases, fold_of, strict=True)]
    old, new = Resampled(before), Resampled(after)
    by_f1 = plan.max_false_alarms is None
    return Tuning(
        config,
        sum(int(np.prod([len(axis) for axis in search.axes(ballot)])) for ballot in ballots.of.values()),
        figures(before),
        figures(after),
        figures([case.outcome(config) for case in cases]),
        figure(new.weighted_f1 - old.weighted_f1 if by_f1 else new.weighted_recall - old.weighted_recall),
        {c: (_ranking(ballots, c, [start], fold_of * 0), _ranking(ballots, c, held_out, fold_of)) for c in ballots.of},
    )


def folds(labels: Sequence[Label], count: int) -> Array:
    """Each file's fold. Documents stay whole, and are dealt out kind by kind so that every fold gets its share."""
    kinds: dict[str, set[str]] = {}
    for label in labels:
        kinds.setdefault(label.document, set()).update(truth.category for truth in label.truths)
    shuffled = np.random.default_rng(0).permutation(sorted(kinds)).tolist()
    fold = {name: n % count for n, name in enumerate(sorted(shuffled, key=lambda name: sorted(kinds[name])))}
    return np.array([fold[label.document] for label in labels])


def config_text(config: Config) -> str:
    """The whole config, so that it means the same when a shipped profile changes."""
    return yaml.safe_dump(config.model_dump(mode="json"), sort_keys=False, default_flow_style=None, width=120)


def _search(ballots: Ballots, start: Config, plan: Plan, files: Array) -> Search:
    if not plan.calibrate:
        return Search(ballots, start, plan.grid, files, plan.max_false_alarms)
    # Moving k or a weight would undo the calibration, so only the thresholds are left to search.
    axes = {c: Axes(k=[], weight_factors=[], threshold=plan.grid.of(c).threshold) for c in Category}
    return Search(ballots, calibrated(ballots, start, files), Grid(categories=axes), files, plan.max_false_alarms)


def _sparing_untested(tuned: Config, start: Config, ballots: Ballots) -> Config:
    """A bias or threshold is shared, so a voter that never voted on this set is rescaled to keep its effect."""
    for category, ballot in ballots.of.items() if start.funnel.vote == "logistic" else ():
        old, new = (_evidence_needed(config.categories[category]) for config in (start, tuned))
        if min(old, new) > 0:
            untested = compress(ballot.voters, (ballot.deviations == -np.inf).all(axis=0))
            voters = start.categories[category].voters
            tuned = with_settings(
                tuned, category, {}, {name: tidy(voters[name].weight * new / old) for name in untested}
            )
    return tuned


def _evidence_needed(settings: CategoryConfig) -> float:
    threshold = min(max(settings.threshold, 1e-6), 1 - 1e-6)
    return float(np.log(threshold / (1 - threshold)) - settings.bias)


def _ranking(ballots: Ballots, category: Category, configs: Sequence[Config], fold_of: Array) -> Ranking:
    ballot = ballots.of[category]
    confidences = np.zeros(len(ballot.files))
    for fold, config in enumerate(configs):
        sureness = ballot.confidences(config)
        chosen = (fold_of[ballot.files] == fold) & (sureness >= ballots.to_beat(category, config))
        confidences[chosen] = sureness[chosen]
    on_truths = np.zeros(len(ballot.truth_files))
    np.maximum.at(on_truths, ballot.hit_truths, confidences[ballot.hit_rows])
    return Ranking(confidences, ballot.right, on_truths)
