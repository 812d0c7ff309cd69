"""A scanner with only some of its signals: what it would have found, and how long it takes."""

import os
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from forgeguard.config import Config
from forgeguard.evaluate.labels import Label
from forgeguard.evaluate.metrics import Outcome
from forgeguard.evaluate.surveys import Case, PageSurvey
from forgeguard.funnel.loose import Candidate
from forgeguard.funnel.survey import Survey, signal_of
from forgeguard.geometry import Array
from forgeguard.pipeline import Scanner


def with_only(config: Config, signals: Collection[str], unasked: bool = False) -> Config:
    """The weights stay as they are. `unasked` measures also those that would wait for a suspect."""
    categories = {}
    for category, own in config.categories.items():
        kept = {name: voter for name, voter in own.voters.items() if signal_of(name) in signals}
        voters = {
            name: v.model_copy(update={"on_suspicion": v.on_suspicion and not unasked}) for name, v in kept.items()
        }
        categories[category] = own.model_copy(update={"voters": voters})
    return config.model_copy(update={"categories": categories})


def replayed(cases: Sequence[Case], config: Config) -> list[Outcome]:
    """The votes of a fuller config, less those that this one lacks. Where a box's voter is gone, the next draws it."""
    return [case.outcome(config, [_narrowed(page, config).under(config) for page in case.file.pages]) for case in cases]


def _narrowed(page: PageSurvey, config: Config) -> PageSurvey:
    def narrow(survey: Survey) -> Survey:
        candidates = {}
        for category, found in survey.candidates.items():
            votes = (tuple(v for v in one.votes if v.voter in config.categories[category].voters) for one in found)
            candidates[category] = [Candidate(own) for own in votes if own]
        return replace(survey, candidates=candidates)

    return replace(page, survey=narrow(page.survey), closer_look=page.closer_look and narrow(page.closer_look))


def seconds_per_file(config: Config, labels: Sequence[Label]) -> Array:
    """Mean CPU time, Tesseract's included, in this process."""
    scanner, began = Scanner(config, {}), sum(os.times()[:4])
    for label in labels:
        scanner.scan(label.path)
    return np.array((sum(os.times()[:4]) - began) / len(labels))
