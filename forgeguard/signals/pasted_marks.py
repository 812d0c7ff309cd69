"""MobileNetV2's opinion of suspect text, stamps and signatures: pasted or really inked. Log-odds, plus 6."""

from forgeguard.page import Page
from forgeguard.page.network_input import INSERTIONS
from forgeguard.page.origin import ANY_ORIGIN, Origin
from forgeguard.signals import Need, Region, Regions
from forgeguard.signals._second_opinion import second_opinions

APPLIES_TO = ANY_ORIGIN - {Origin.DIGITAL}  # everything on a render was put there
NEEDS = Need.STORED_PIXELS


def measure(page: Page) -> Regions:
    regions = []
    for place, score, chances in second_opinions(page, "mobilenet", INSERTIONS):
        kind = INSERTIONS[int(chances.argmax())].name.lower()
        regions.append(Region(place.box, score, f"This {kind} looks pasted on, not inked.", details={"type": kind}))
    return Regions(regions)
