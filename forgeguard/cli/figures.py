"""Figures from `eval` and `tune`, for the terminal."""

from collections.abc import Iterable, Mapping

import numpy as np
from rich.box import SIMPLE_HEAD
from rich.table import Table

from forgeguard.cli.console import plain, stdout
from forgeguard.config import Config
from forgeguard.evaluate.calibrate import LEAST_WEIGHT, reliability
from forgeguard.evaluate.metrics import Evaluation, Figure, Figures
from forgeguard.evaluate.tuning import Plan, Tuning

_HEADLINES = {
    "weighted_f1": "Weighted F1",
    "weighted_recall": "Weighted recall",
    "any_category_f1": "F1, category ignored",
    "loose_f1": "F1, category ignored, IoU 0.1",
    "caught": "Forged files flagged",
    "false_alarms": "False alarms",
}


def print_evaluation(evaluation: Evaluation) -> None:
    whole = evaluation.all
    _line(f"{_counted(whole)}. A box is right at IoU 0.5. In brackets, 95% intervals.")
    _table(
        ("Category", "Boxes", "Precision", "Recall", "F1"),
        (
            (f"{category} {category.label}", str(f.labelled), *map(_shown, (f.precision, f.recall, f.f1)))
            for category, f in whole.categories.items()
        ),
    )
    auc = [("Ranking (AUC)", f"{whole.auc:.3f}")] if whole.auc is not None else []
    _table(("Overall", ""), [*_headlines([whole], 3), *auc])
    for tag, groups in evaluation.by.items():
        _print_groups(tag, groups)


def print_tuning(tuning: Tuning, start: Config, plan: Plan) -> None:
    before, after = tuning.before, tuning.after
    _line(f"{_counted(before)}. {tuning.grid_points:,} grid points, {plan.folds} folds by source document.")
    by_category = [
        (f"{category} {category.label} F1", _shown(f.f1), _shown(after.categories[category].f1))
        for category, f in before.categories.items()
        if f.labelled
    ]
    _table(("Held out, 95% intervals", "Before", "After"), [*by_category, *_headlines([before, after], 2)])
    _table(("Setting", "Before", "After"), _changes(start, tuning.config))
    if plan.calibrate:
        _print_reliability(tuning)
    for sentence in _conclusions(tuning, plan):
        _line(sentence)


def _print_groups(tag: str, groups: Mapping[str, Figures]) -> None:
    _table(
        (tag, "Files", "Weighted F1", "Forged flagged", "False alarms"),
        ((name, str(f.files), *map(_shown, (f.weighted_f1, f.caught, f.false_alarms))) for name, f in groups.items()),
    )
    labelled = sorted({c for f in groups.values() for c, own in f.categories.items() if own.labelled})
    rows = [
        (name, *(f"{own.f1.value:.2f}" if (own := f.categories.get(c)) and own.f1 else "-" for c in labelled))
        for name, f in groups.items()
    ]
    _table((f"F1 by {tag}", *labelled), rows if labelled else [])


def _print_reliability(tuning: Tuning) -> None:
    rankings = [after for _, after in tuning.rankings.values() if after.right.any()]
    if rankings:
        bins = reliability(np.hstack([r.confidences for r in rankings]), np.hstack([r.right for r in rankings]))
        _table(
            ("Confidence, held out", "Candidates", "Mean", "Right"),
            (
                (f"{b.low:.2f} to {b.high:.2f}", f"{b.findings:,}", f"{b.confidence:.0%}", f"{b.right:.0%}")
                for b in bins
            ),
        )


def _conclusions(tuning: Tuning, plan: Plan) -> Iterable[str]:
    if gain := tuning.gain:
        objective = "weighted F1" if plan.max_false_alarms is None else "weighted recall"
        meaning = "a gain" if gain.low > 0 else "a loss" if gain.high < 0 else "within noise"
        yield f"Held-out {objective} changes by {gain.value:+.3f} ({gain.low:+.3f} to {gain.high:+.3f}): {meaning}."
        if plan.max_false_alarms is None and not plan.calibrate and gain.low <= 0:
            yield "These files do not show the new config to be better. Keep the old one, or label more files."
    else:
        yield "With no forged file, thresholds were only raised, and what that costs in recall is not known."
    if (most := plan.max_false_alarms) is not None and (held := tuning.after.false_alarms):
        if tuning.fitted.false_alarms and tuning.fitted.false_alarms.value > most:
            yield f"No threshold brings false alarms down to {most:.1%}. `forgeguard eval --overlays` shows them."
        elif held.high > most:
            yield f"The aim was {most:.1%} false alarms. These files show only that the rate is under {held.high:.1%}."
    idle = [
        f"{category} {name}"
        for category, settings in tuning.config.categories.items()
        for name, voter in settings.voters.items()
        if voter.weight == LEAST_WEIGHT
    ]
    if idle:
        yield f"These voters earned no weight; set it to 0 to save their time: {', '.join(idle)}."


def _changes(start: Config, tuned: Config) -> Iterable[tuple[str, ...]]:
    for category, new in tuned.categories.items():
        old = start.categories[category]
        numbers = [(name, getattr(old, name), getattr(new, name)) for name in ("k", "bias", "threshold")]
        weights = [(f"weight of {name}", old.voters[name].weight, voter.weight) for name, voter in new.voters.items()]
        yield from ((f"{category} {name}", f"{a:g}", f"{b:g}") for name, a, b in numbers + weights if a != b)


def _headlines(columns: list[Figures], digits: int) -> list[tuple[str, ...]]:
    rows = ((title, [getattr(figures, name) for figures in columns]) for name, title in _HEADLINES.items())
    return [(title, *(_shown(figure, digits) for figure in row)) for title, row in rows if any(row)]


def _counted(figures: Figures) -> str:
    unexamined = f", {figures.unexamined:,} not fully examined" * bool(figures.unexamined)
    return f"{figures.files:,} files, {figures.forged:,} forged{unexamined}"


def _shown(figure: Figure | None, digits: int = 2) -> str:
    return f"{figure.value:.{digits}f} ({figure.low:.2f}-{figure.high:.2f})" if figure else "-"


def _table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> None:
    table = Table(box=SIMPLE_HEAD, collapse_padding=True, pad_edge=False, show_edge=False)
    for number, heading in enumerate(headings):
        table.add_column(plain(heading), justify="right" if number else "left", no_wrap=bool(number), overflow="fold")
    for row in rows:
        table.add_row(*map(plain, row))
    if table.rows:
        stdout.print(table, "")


def _line(text: str) -> None:
    stdout.print(plain(text), "", sep="\n", soft_wrap=True)
