"""Do synthetic forgeries make up for few real ones? After "Document Tampering Detection"."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from forgeguard.config import CategoryConfig, Config, load_config
from forgeguard.evaluate.labels import Label, Truth
from forgeguard.evaluate.matching import agreement
from forgeguard.evaluate.metrics import figure
from forgeguard.geometry import Array
from forgeguard.results import Category
from forgeguard.studies.forged_pages import forged_pages
from forgeguard.studies.patches import forged_by_another_hand, target_patches
from forgeguard.studies.setting import Setting
from forgeguard.studies.tables import Cell, Table
from forgeguard.train.words.bootstrap import Scores
from forgeguard.train.words.cross_validation import Trial
from forgeguard.train.words.edits import NORMAL
from forgeguard.train.words.models import patch_network
from forgeguard.train.words.pages import Supply
from forgeguard.train.words.store import digest
from forgeguard.train.words.trainer import MMD_WEIGHT
from forgeguard.train.words.word_set import Forger, WordSet

_FORGER = Forger((NORMAL, "copy", NORMAL, "splice", NORMAL, "inpaint"), per_page=120, careful=True)
# Our nearest to the paper's three: copy-move matching, noise residuals (Splicebuster) and JPEG artefacts.
_CLASSICAL = {Category.T1: ("patch_match",), Category.T3: ("noise_distance", "jpeg_ghost")}


def run(setting: Setting) -> list[Table]:
    source_pages, target_pages = _supplies(setting)
    labels = forged_pages(setting, target_pages, forged_by_another_hand)
    rng = np.random.default_rng(setting.seed)
    columns = setting.store.arrays("patches", digest(labels), lambda: target_patches(labels, rng))
    places, target = columns.pop("places"), WordSet(**columns)
    source = setting.words(source_pages, _FORGER)
    folds = setting.cross_validation(target, target.forged, folds=3)
    trials = _trials(source, target, setting)
    scores = [folds.scores(folds.answers(t)) for _, t, _ in setting.track(trials, "Training", len(trials), "models")]
    scores.append(Scores.of(target.documents, target.forged, _masked(places, labels, setting)))
    described = [*((title, paper) for title, _, paper in trials), ("Union of classical masks", None)]
    rows: list[list[Cell]] = [
        [title, figure(own.accuracy), figure(own.f1), figure(own.f1 - scores[1].f1), paper]
        for (title, paper), own in zip(described, scores, strict=True)
    ]
    method = (
        f"{target.forged.sum():,} tampered and {(1 - target.forged).sum():,} genuine patches of 64 px, from "
        f"{len(labels)} pages; {folds.fold.max() + 1} folds. Synthetic patches, half of them copied over, spliced or "
        f"inpainted, come from {len(set(source.documents))} other pages, and join the 1:5 set. "
        "Gain is in F1, over 1:5 alone."
    )
    headings = ("Training", "Accuracy", "F1", "Gain", "Paper's F1")
    return [Table("adaptation", "Few forgeries, and synthetic ones", method, headings, rows, headings[1:4])]


def _supplies(setting: Setting) -> tuple[Supply, Supply]:
    """Pages for synthetic edits, and others for the scarce forgeries: halves of the user's, or other scanners'."""
    if setting.own:
        distinct = tuple({page.sha256: page for page in setting.own}.values())
        return Supply(0, setting.seed, own=distinct[::2]), Supply(0, setting.seed, own=distinct[1::2])
    source = Supply(setting.scaled(70, 2), setting.seed, dpi=100 if setting.is_tiny else 150)
    return source, replace(source, seed=setting.seed + 1, held_out=True)


def _trials(source: WordSet, target: WordSet, setting: Setting) -> list[tuple[str, Trial, str | None]]:
    rng, genuine = np.random.default_rng(setting.seed), np.flatnonzero(target.forged == 0)
    rank = np.zeros(len(target))  # a genuine patch's turn to be added, in multiples of the tampered ones
    rank[genuine] = rng.permutation(len(genuine)) / max(target.forged.sum(), 1)
    alone = Trial(patch_network(5), setting.scaled(300, 1), trainable=rank < 5)
    source = source[rng.permutation(len(source))]
    few, many = source[: setting.scaled(2000, 40)], source[: setting.scaled(6000, 120)]
    adapted = replace(alone, source=many, mmd_weight=MMD_WEIGHT)
    trials: list[tuple[str, Trial, str | None]] = [
        (f"Ratio 1:{ratio}, no synthetic", replace(alone, trainable=rank < ratio), paper)
        for ratio, paper in ((1, "0.603"), (5, "0.624"), (10, "0.608"))
    ]
    trials.append((f"{len(few):,} synthetic, 5 layers, MMD", replace(adapted, source=few), "0.734"))
    for depth, paper in ((3, "0.702"), (5, "0.762"), (18, "0.782")):
        trials.append(
            (f"{len(many):,} synthetic, {depth} layers, MMD", replace(adapted, model=patch_network(depth)), paper)
        )
    trials.append((f"{len(many):,} synthetic, 5 layers, no MMD", replace(adapted, mmd_weight=0.0), None))
    return trials


def _masked(places: Array, labels: Sequence[Label], setting: Setting) -> Array:
    """1 for each patch whose text any of the classical masks touches."""
    config = _union_of_masks()
    masks = [case.outcome(config).predicted for case in setting.surveyed(config, labels)]
    return np.array(
        [
            any(agreement(mask, Truth(mask.category, (x, y, w, h), None)) for mask in masks[int(number)])
            for number, x, y, w, h in places.tolist()
        ],
        int,
    )


def _union_of_masks() -> Config:
    """The paper profile's thresholds, with one voice enough."""
    paper = load_config(profile="paper")
    categories = {
        category: CategoryConfig(k=own.k, threshold=0, voters={name: own.voters[name] for name in _CLASSICAL[category]})
        for category, own in paper.only(_CLASSICAL).categories.items()
    }
    funnel = paper.funnel.model_copy(update={"min_agreeing": 1, "min_side": 0})
    return paper.model_copy(update={"categories": categories, "funnel": funnel})
