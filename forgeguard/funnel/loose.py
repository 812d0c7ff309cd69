"""The loose stage: everything plausibly suspicious, gathered into one candidate per place."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from forgeguard.config import CategoryConfig
from forgeguard.geometry import Box
from forgeguard.signals import Measurement, Region, Regions

_SAME_PLACE = 0.5  # of the smaller box
_MOST_REGIONS = 300  # per voter; a signal that fires more often than this is describing the page, not an edit
_BAND = 64  # pixels


@dataclass(frozen=True)
class Vote:
    voter: str
    region: Region
    deviations: float  # above the page's mean for this signal; infinite where the voter is not adaptive


@dataclass(frozen=True)
class Candidate:
    votes: tuple[Vote, ...]  # one per voter; the first gives the box

    @property
    def lead(self) -> Region:
        return self.votes[0].region


def candidates(measurements: Mapping[str, Measurement], config: CategoryConfig, loose_k: float) -> list[Candidate]:
    """Voters earlier in the config lead, since they draw the better boxes."""
    places: list[list[Vote]] = []
    by_band: dict[int, list[int]] = defaultdict(list)  # the places that reach into each band of rows
    for name, voter in config.voters.items():
        signal, _, kind = name.partition(".")
        if not voter.weight or signal not in measurements:
            continue
        measurement = measurements[signal]
        if kind and isinstance(measurement, Regions):
            measurement = Regions([region for region in measurement.regions if region.kind == kind])
        for vote in _votes(name, measurement, voter.threshold, loose_k if voter.adaptive else None):
            _join(places, by_band, vote)
    return [Candidate(tuple(place)) for place in places]


def _votes(name: str, measurement: Measurement, threshold: float, loose_k: float | None) -> list[Vote]:
    scores = measurement.scores
    if not len(scores):
        return []
    mean, spread = float(scores.mean()), max(float(scores.std()), 1e-6)
    if loose_k is not None:
        threshold = max(threshold, mean + loose_k * spread)
    regions = sorted(measurement.above(threshold), key=lambda region: -region.score)[:_MOST_REGIONS]
    return [Vote(name, r, np.inf if loose_k is None else (r.score - mean) / spread) for r in regions]


def _join(places: list[list[Vote]], by_band: dict[int, list[int]], vote: Vote) -> None:
    near = {number for band in _bands(vote.region.box) for number in by_band[band]}
    touched = [places[number] for number in near if _same_place(places[number][0].region, vote.region)]
    for place in touched:
        if all(earlier.voter != vote.voter for earlier in place):
            place.append(vote)
    if not touched:
        for band in {*_bands(vote.region.box), *_bands(vote.region.source)}:
            by_band[band].append(len(places))
        places.append([vote])


def _bands(box: Box | None) -> range:
    return range(box.y // _BAND, box.bottom // _BAND + 1) if box else range(1)


def _same_place(a: Region, b: Region) -> bool:
    if a.box is None or b.box is None:
        return a.box is b.box
    return a.box.overlap(b.box) >= _SAME_PLACE or bool(a.source and a.source.overlap(b.box) >= _SAME_PLACE)
