"""One of the paper's ImageNet networks, asked about the places where the localiser suspects its kind of edit."""

from collections.abc import Iterator, Sequence

import numpy as np

from forgeguard.geometry import Array
from forgeguard.page import Page
from forgeguard.page.network_input import FIELD_WINDOW, Trace
from forgeguard.page.places import Place, places
from forgeguard.page.traces import score_of, traces_around

_WORTH_ASKING = 6.0
_MOST_QUESTIONS = 6


def second_opinions(page: Page, model: str, wanted: Sequence[Trace]) -> Iterator[tuple[Place, float, Array]]:
    """Each place, the network's score for the wanted traces there, and the chance of each of them."""
    suspects = [place for place in page.view(places) if place.trace in wanted and place.score >= _WORTH_ASKING]
    for place in suspects[:_MOST_QUESTIONS]:
        found = traces_around(page, model, place.box, FIELD_WINDOW)
        chances = found.at(found.cells(place.box))[list(wanted)]
        yield place, score_of(float(np.quantile(chances.sum(axis=0), 0.7))), chances.mean(axis=(1, 2))
