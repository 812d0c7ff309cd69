"""A picture of exactly a size that image generators draw. The score is 1: honest pictures can be resized to it too."""

from forgeguard.page import Page
from forgeguard.page.origin import ANY_ORIGIN
from forgeguard.signals import Need, Region, Regions

APPLIES_TO = ANY_ORIGIN
NEEDS = Need.STORED_PIXELS

# The shorter side first. Squares are left out, as photo apps crop to them.
_CANVASES = {
    *((1024, 1536), (1024, 1792)),  # GPT Image and DALL-E
    *((896, 1152), (832, 1216), (768, 1344), (640, 1536)),  # Stable Diffusion XL and FLUX
    *((864, 1184), (832, 1248), (672, 1536), (896, 1280), (768, 1408)),  # Gemini and Imagen
    *((928, 1232), (896, 1344), (816, 1456)),  # Midjourney
}


def measure(page: Page) -> Regions:
    if page.source.made_of != "image" or tuple(sorted((page.width, page.height))) not in _CANVASES:
        return Regions()
    seen = f"The picture is {page.width} by {page.height} pixels, a size that image generators draw."
    return Regions([Region(None, 1.0, seen)])
