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


def measure(page: Page) -> Regions:
    seen = "The grain of the print across this page is that of an image generator, not of a scanner or a camera."
    return Regions([Region(None, max(page.view(texture_odds) + _SHIFT, 0), seen)])
