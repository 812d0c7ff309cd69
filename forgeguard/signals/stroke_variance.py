"""Words with both thick and thin strokes. The score is the variance of stroke width, in square pixels at 300 dpi."""

from forgeguard.page import Page
from forgeguard.page.clean import TEXT_HEIGHT_AT_300_DPI
from forgeguard.page.ink import ink
from forgeguard.page.origin import ANY_ORIGIN
from forgeguard.page.strokes import settings
from forgeguard.signals import Region, Regions

APPLIES_TO = ANY_ORIGIN

_SEEN = "The strokes of this word vary in width, as when text is laid over text."


def measure(page: Page) -> Regions:
    scale = TEXT_HEIGHT_AT_300_DPI / page.view(ink).text_height
    return Regions([Region(word.word.box, word.stroke_variance * scale**2, _SEEN) for word in page.view(settings)])
