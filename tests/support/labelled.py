"""Labelled sets for tests: made-up surveys with no file behind them."""

from pathlib import Path

import numpy as np

from forgeguard.config import Config, load_config
from forgeguard.evaluate.labels import Label, Truth
from forgeguard.evaluate.surveys import Case, FileSurvey, PageSurvey
from forgeguard.funnel.loose import Candidate, Vote
from forgeguard.funnel.survey import Survey
from forgeguard.geometry import Box
from forgeguard.results import Category
from forgeguard.signals import Region

PAGE = Box(0, 0, 1000, 1000)


def config_with(categories, **funnel):
    base = load_config().model_dump()
    return Config.model_validate(base | {"categories": categories, "funnel": base["funnel"] | funnel})


def voting(categories=("T2", "T3"), bias=-2.0, **funnel):
    voters = {"telling": {"weight": 1.0}, "idle": {"weight": 1.0}, "absent": {"weight": 7.0}}
    return config_with({c: {"bias": bias, "k": 1, "voters": voters} for c in categories}, **funnel)


def made_up_cases(count, seed=0, categories=(Category.T2, Category.T3), forged_share=0.6, places=5):
    """`telling` scores 3 higher on an edit than elsewhere, and `idle` is noise. Categories contend for each place."""
    rng = np.random.default_rng(seed)
    cases = []
    for number in range(count):
        forged = categories[number % len(categories)] if rng.random() < forged_share else None
        boxes = [Box(100, 20 + 40 * place, 200, 30) for place in range(places)]
        found = {
            category: [_candidate(rng, box, category is forged and box is boxes[0]) for box in boxes]
            for category in categories
        }
        truths = (Truth(forged, (0.1, 0.02, 0.2, 0.03), 1),) if forged else ()
        page = PageSurvey(1, PAGE.w, PAGE.h, np.eye(3).tolist(), Survey(found, PAGE, PAGE, []))
        label = Label(f"{number}.png", Path(f"{number}.png"), truths, {"document": str(number // 2)})
        cases.append(Case(label, FileSurvey(page_count=1, pages=[page])))
    return cases


def _candidate(rng, box, is_edit):
    scores = {"telling": abs(rng.normal(1 + 3 * is_edit)), "idle": abs(rng.normal(1))}
    return Candidate(tuple(Vote(name, Region(box, score, ""), score + 1) for name, score in scores.items()))
