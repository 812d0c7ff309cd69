"""A scanner app types its name onto the picture. That is digital text on a scan, and no forgery."""

import re

from forgeguard.geometry import Box
from forgeguard.page import Page
from forgeguard.page.ocr import read_box

_FOOTER = 0.1  # of the page's height
_APP_WORDS = re.compile(r"scan|shot on|camera", re.IGNORECASE)


def is_scanner_footer(page: Page, box: Box) -> bool:
    if box.y < (1 - _FOOTER) * page.height:
        return False
    row = box.padded(20 * box.h, 0.5 * box.h).clipped(page.width, page.height)
    return bool(_APP_WORDS.search(read_box(page, row)))
