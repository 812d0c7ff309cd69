"""Print whose grain and colour fringes are a generator's, not a sensor's.

The score is the texture judge's log-odds, plus 2: hardly any genuine page reaches 4.
"""

from forgeguard.page import Page
from forgeguard.page.generated import texture_odds
from forgeguard.page.origin import ANY_ORIGIN, Origin
from forgeguard.signals import Need, Region, Regions

APPLIES_TO = ANY_ORIGIN - {Origin.BILEVEL}
NEEDS = Need.STORED_PIXELS

_SHIFT = 2.0
_CAMERA_DOUBT = 2.0  # phones smooth their pictures too. No veto, since anyone can write the tag


def measure(page: Page) -> Regions:
    seen = "The grain of the print across this page is that of an image generator, not of a scanner or a camera."
    doubt = _CAMERA_DOUBT * bool(page.source.file.metadata.get("make"))
    return Regions([Region(None, max(page.view(texture_odds) + _SHIFT - doubt, 0), seen)])
