"""Which pages and findings are pictured, and how finely. Time and size stay bounded however long the file is."""

from contextlib import suppress
from dataclasses import dataclass, field

from forgeguard.errors import NotExamined
from forgeguard.geometry import Array
from forgeguard.ingest.document import Document
from forgeguard.report.exhibits import Exhibit, exhibits
from forgeguard.report.numbering import Numbered, numbered
from forgeguard.report.picture import Mark, Picture, jpeg, mark, picture, scale_to_fit, shrunk
from forgeguard.results import Report

MOST_FLAGGED_PAGES = 20
MOST_FINDINGS = 60
MOST_QUIET_PAGES = 4
_FLAGGED_PIXELS = 2_200_000  # A4 at 150 dpi
_QUIET_PIXELS = 550_000
_QUIET_BYTES = 40_000  # keeps a clear one-page file's whole folder under 100 kB
_THUMBNAIL_PIXELS = 13_000


@dataclass
class Illustrations:
    pages: dict[int, Picture] = field(default_factory=dict)  # by page number
    exhibits: dict[int, list[Exhibit]] = field(default_factory=dict)  # by finding number
    thumbnail: bytes | None = None  # of the page with the surest finding, or else the first


def illustrate(report: Report, document: Document) -> Illustrations:
    made = Illustrations()
    surest = sorted(numbered(report), key=lambda item: -item.finding.confidence)
    flagged = list({item.page.page: item.page for item in surest}.values())[:MOST_FLAGGED_PAGES]
    quiet = [page for page in report.pages if not page.findings][:MOST_QUIET_PAGES]
    for page in flagged + quiet:
        with suppress(NotExamined):  # the report then says that this page is not pictured
            if page.findings:
                rgb = document.shown(page.page)
                chosen = (item for item in surest[:MOST_FINDINGS] if item.page is page)
                made.exhibits |= {item.number: exhibits(item.finding, page, rgb) for item in chosen}
                rgb = shrunk(rgb, _FLAGGED_PIXELS)
                made.pages[page.page] = picture(rgb, _marks([i for i in surest if i.page is page]), quality=70)
            else:
                side = max(page.width, page.height) * scale_to_fit(page.width, page.height, _QUIET_PIXELS)
                rgb = shrunk(document.shown(page.page, round(side)), _QUIET_PIXELS)
                made.pages[page.page] = picture(rgb, quality=65, most_bytes=_QUIET_BYTES)
            made.thumbnail = made.thumbnail or _thumbnail(rgb)
    return made


def _marks(items: list[Numbered]) -> list[Mark]:
    marks = []
    for item in items:
        if box := item.finding.box:
            marks.append(mark(box, item.frame, "found", str(item.number), item.number))
        if source := item.finding.source:
            marks.append(mark(source, item.frame, "source", f"source of {item.number}", item.number))
    return marks


def _thumbnail(rgb: Array) -> bytes:
    return jpeg(shrunk(rgb[: rgb.shape[1] * 3 // 2], _THUMBNAIL_PIXELS), quality=60)
