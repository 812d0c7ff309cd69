"""The part of a page that has print on it."""

from forgeguard.geometry import Box
from forgeguard.page import Page
from forgeguard.page.layout import layout


def printed_box(page: Page) -> Box:
    return Box.around([line.box for line in page.view(layout).lines] or [Box(0, 0, page.width, page.height)])
