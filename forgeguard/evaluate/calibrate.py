"""Fitting the logistic vote, so that a confidence is the share of such findings that are right."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from forgeguard.config import Config
from forgeguard.evaluate.ballots import Ballot, Ballots
from forgeguard.evaluate.grid import tidy, with_settings
from forgeguard.geometry import Array

LEAST_WEIGHT = 0.001  # at 0 a voter is not computed, which would change the candidates that were fitted on
_PRIOR_SPREAD = 5.0  # log-odds by which a fit is expected to stray from the start; keeps a clean split finite
_BINS = (0.05, 0.2, 0.4, 0.6, 0.7, 0.8, 0.9, 0.95, 1.0)


@dataclass(frozen=True)
class Bin:
    low: float
    high: float
    findings: int
    confidence: float  # the mean
    right: float  # the share


def calibrated(ballots: Ballots, start: Config, files: Array) -> Config:
    """A category none of whose candidates is right stays as it is, and so does a voter that never voted."""
    config = start
    # An edit that another category wins makes no false finding, so the second round leaves those candidates out.
    for rivals_count in (False, True):
        before = config
        for category, ballot in ballots.of.items():
            rows = files[ballot.files]
            if rivals_count:
                rows &= ballot.confidences(before) >= ballots.to_beat(category, before)
            if fitted := _fit(ballot, rows, start):
                config = with_settings(config, category, {"bias": fitted[0]}, fitted[1])
    return config


def reliability(confidences: Array, right: Array) -> list[Bin]:
    places = np.digitize(confidences, _BINS[:-1]) - 1
    return [
        Bin(_BINS[n], _BINS[n + 1], int(inside.sum()), float(confidences[inside].mean()), float(right[inside].mean()))
        for n in range(len(_BINS) - 1)
        if (inside := places == n).any()
    ]


def _fit(ballot: Ballot, rows: Array, start: Config) -> tuple[float, dict[str, float]] | None:
    settings = start.categories[ballot.category]
    counted = ballot.deviations >= settings.k
    rows = rows & (counted.sum(axis=1) >= start.funnel.min_agreeing)
    if not (right := ballot.right[rows]).any():
        return None
    scores = (ballot.scores * counted)[rows]
    voted = scores.any(axis=0)
    # Each voter in units of its typical score, so that one prior suits them all.
    units = np.append(np.sqrt((scores[:, voted] ** 2).sum(axis=0) / (scores[:, voted] != 0).sum(axis=0)), 1)
    features = np.column_stack([scores[:, voted], np.ones(len(scores))]) / units
    prior = np.append(ballot.weights(start)[voted], settings.bias) * units

    def loss(theta: Array) -> tuple[float, Array]:
        log_odds, strayed = features @ theta, (theta - prior) / _PRIOR_SPREAD
        value = np.logaddexp(0, log_odds).sum() - log_odds[right].sum() + strayed @ strayed / 2
        return value, features.T @ (expit(log_odds) - right) + strayed / _PRIOR_SPREAD

    bounds = [*((LEAST_WEIGHT * unit, None) for unit in units[:-1]), (None, None)]
    *weights, bias = map(tidy, minimize(loss, prior, jac=True, method="L-BFGS-B", bounds=bounds).x / units)
    return bias, dict(zip(np.array(ballot.voters)[voted].tolist(), weights, strict=True))
