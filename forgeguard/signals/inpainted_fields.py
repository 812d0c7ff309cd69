"""EfficientNet-B0's opinion of suspect fields: redrawn by a generator or not. The score is its log-odds, plus 6."""

from forgeguard.page import Page
from forgeguard.page.network_input import Trace
from forgeguard.page.origin import ANY_ORIGIN
from forgeguard.signals import Need, Region, Regions
from forgeguard.signals._second_opinion import second_opinions

APPLIES_TO = ANY_ORIGIN
NEEDS = Need.STORED_PIXELS

_SEEN = "The strokes of this field are those that an image generator draws."


def measure(page: Page) -> Regions:
    opinions = second_opinions(page, "efficientnet", [Trace.GENERATED])
    return Regions([Region(place.box, score, _SEEN) for place, score, _ in opinions])
