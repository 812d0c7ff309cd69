"""How every written form of a report refers to a finding: its number, its key and its place."""

from dataclasses import astuple, dataclass

from forgeguard.geometry import Box
from forgeguard.results import Finding, PageReport, Report


@dataclass(frozen=True)
class Numbered:
    number: int
    page: PageReport
    finding: Finding

    @property
    def key(self) -> str:
        """Names the finding within its file, the same in every scan that finds it."""
        box = self.finding.box
        return f"{self.page.page}:{self.finding.category}:{','.join(map(str, astuple(box))) if box else ''}"

    @property
    def frame(self) -> Box:
        return Box(0, 0, self.page.width, self.page.height)


def numbered(report: Report) -> list[Numbered]:
    found = ((page, finding) for page in report.pages for finding in page.findings)
    return [Numbered(number, page, finding) for number, (page, finding) in enumerate(found, 1)]


def fractions(box: Box, within: Box) -> tuple[float, ...]:
    """x, y, w, h of the part of `box` that lies in `within`, as fractions of it."""
    box = box.moved(-within.x, -within.y).clipped(within.w, within.h)
    return box.x / within.w, box.y / within.h, box.w / within.w, box.h / within.h
