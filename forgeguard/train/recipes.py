"""Everything that `train` can make, by name."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

from forgeguard.errors import UsageError
from forgeguard.page.texture import TEXTURE_WINDOW, texture_features
from forgeguard.results import Category
from forgeguard.train.adapt import adapt
from forgeguard.train.courses import COURSES, WHOLE_PRINT
from forgeguard.train.crops import Diet
from forgeguard.train.dense import crop_source, train_dense
from forgeguard.train.export import export_judge, export_panel, export_upright
from forgeguard.train.field_examples import field_examples
from forgeguard.train.judge import fit_judge
from forgeguard.train.plan import Plan, Tracker
from forgeguard.train.sources import shares, sheets_for
from forgeguard.train.twin_examples import examples
from forgeguard.train.upright import fit_upright

_REAL_OVERLAP = 0.15  # a candidate that is only part of a copy is still no false alarm
_LEAST_CONTRAST = 8  # the deviation of a crop that has print on it


def train_twins(plan: Plan, track: Tracker) -> Path:
    """A step is one forged page."""
    rng = np.random.default_rng(plan.seed)
    sheets, groups = sheets_for(plan, rng, track)
    chosen = track(rng.choice(len(sheets), plan.steps, p=shares(sheets, groups)), "Forging", plan.steps, "pages")
    pages = [examples(sheets[index], rng, plan.tables) for index in chosen]
    features = np.array([row for page in pages for row in page.features])
    is_copy = np.concatenate([page.overlaps for page in pages]) > _REAL_OVERLAP
    export_judge(fit_judge(features, is_copy, plan.seed), plan.out / "twins.onnx")
    return plan.out / "twins.onnx"


def train_texture(plan: Plan, track: Tracker) -> Path:
    """A step is one crop."""
    if not plan.tiles:
        raise UsageError("The texture judge learns from redrawn tiles: give --tiles above 0.")
    crops = crop_source(plan, track, WHOLE_PRINT).endless(np.random.default_rng(plan.seed), TEXTURE_WINDOW)
    printed = islice((crop for crop in crops if crop[0][..., 1].std() > _LEAST_CONTRAST), plan.steps)
    measured = ((texture_features(rgb), traces.any()) for rgb, traces, _ in printed)
    features, is_generated = map(np.array, zip(*track(measured, "Measuring", plan.steps, "crops"), strict=True))
    export_judge(fit_judge(features, is_generated, plan.seed), plan.out / "texture.onnx")
    return plan.out / "texture.onnx"


def train_fields(plan: Plan, track: Tracker) -> Path:
    """A step is one tile, edited afresh."""
    if not plan.tiles:
        raise UsageError("The field judge learns from redrawn tiles: give --tiles above 0.")
    source, rng = crop_source(plan, track, Diet()), np.random.default_rng(plan.seed)
    steps = track(range(plan.steps), "Measuring", plan.steps, "tiles")
    measured = [example for _ in steps for example in field_examples(source, rng)]
    if not measured:
        raise UsageError("The pages have too few words for the field judge to learn from.")
    features = np.array([row for row, _ in measured])
    answers = np.array([(done is not None, done is Category.T9) for _, done in measured])
    judges = [fit_judge(features, column.copy(), plan.seed, passes=10, batch_size=256) for column in answers.T]
    export_panel(judges, plan.out / "fields.onnx")
    return plan.out / "fields.onnx"


def train_upright(plan: Plan, track: Tracker) -> Path:
    sheets, _ = sheets_for(plan, np.random.default_rng(plan.seed), track)
    export_upright(fit_upright(sheets, plan.steps, plan.seed), plan.out / "upright.onnx")
    return plan.out / "upright.onnx"


RECIPES: dict[str, Callable[[Plan, Tracker], Path]] = {
    **{name: partial(train_dense, name) for name in COURSES},
    "adapt": adapt,
    "fields": train_fields,
    "texture": train_texture,
    "twins": train_twins,
    "upright": train_upright,
}
