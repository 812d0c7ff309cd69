"""The page's text, as Tesseract reads it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2

from forgeguard.geometry import Array, Box
from forgeguard.page import Page
from forgeguard.page.clean import clean, quick_clean
from forgeguard.page.headlines import may_have_devanagari
from forgeguard.page.ink import ink
from forgeguard.page.tesseract import recognise

_ONE_BLOCK = 6  # Tesseract's segmentation mode that keeps a table's row on one line
_READABLE_HEIGHT = 32


@dataclass(frozen=True)
class TextWord:
    text: str
    box: Box  # in the forensic copy's pixels
    confidence: float  # 0 to 1
    line: int  # from 0, in reading order


def words(page: Page) -> list[TextWord]:
    """Every word, in reading order."""
    if not len(page.view(ink).marks):
        return []
    copy = page.view(clean if page.config.profile == "paper" else quick_clean)
    return [
        replace(word, box=copy.in_forensic(word.box).clipped(page.width, page.height))
        for word in _read(copy.grey, _languages(page), page)
    ]


def read_box(page: Page, box: Box) -> str:
    """The text in one small region, at a fraction of the cost of reading the page."""
    page_ink = page.view(ink)
    crop = page_ink.flat[box.padded(2).slices]
    if not crop.size:
        return ""
    scale = min(max(_READABLE_HEIGHT / page_ink.text_height, 1 / min(crop.shape)), 4)
    crop = cv2.resize(crop, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC if scale > 1 else cv2.INTER_AREA)
    framed = cv2.copyMakeBorder(crop, 16, 16, 16, 16, cv2.BORDER_CONSTANT, value=255)
    return " ".join(word.text for word in _read(framed, page.config.lang, page))


def _languages(page: Page) -> str:
    """Tesseract reads every doubtful line again in Hindi, which doubles its time. The first language always stays."""
    first, *others = page.config.lang.split("+")
    return "+".join([first, *(name for name in others if name != "hin" or may_have_devanagari(page))])


def _read(grey: Array, languages: str, page: Page) -> Iterator[TextWord]:
    picture = cv2.imencode(".pgm", grey)[1].tobytes()
    # Half of the page's time, so that the other checks still report if Tesseract hangs.
    table = recognise(picture, languages, _ONE_BLOCK, page.config.limits.seconds_per_page / 2)
    lines: dict[tuple[str, ...], int] = {}
    for row in (line.split("\t") for line in table.split("\n")[1:]):
        if len(row) == 12 and (text := row[11].strip()):
            line = lines.setdefault(tuple(row[2:5]), len(lines))
            yield TextWord(text, Box(*map(int, row[6:10])), max(float(row[10]), 0) / 100, line)
