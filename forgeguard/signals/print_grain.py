"""Print whose grain and colour fringes are a generator's, not a sensor's. The score is a judge's log-odds, plus 6."""

from forgeguard.page import Page
from forgeguard.page.generated import texture_score
from forgeguard.page.origin import ANY_ORIGIN, Origin
from forgeguard.signals import Need, Region, Regions

APPLIES_TO = ANY_ORIGIN - {Origin.BILEVEL}
NEEDS = Need.STORED_PIXELS


def measure(page: Page) -> Regions:
    seen = "The grain of the print across this page is that of an image generator, not of a scanner or a camera."
    return Regions([Region(None, page.view(texture_score), seen)])
