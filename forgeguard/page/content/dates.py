"""Days that do not exist, a discharge before the admission, and days before a scheme began."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass

from forgeguard.page.content.rows import Contradiction, Row, Suspect
from forgeguard.page.values import DATE, MONTH, date_parts, is_real_day

_WRITTEN = re.compile(
    rf"(?<![\w/.-])(?:{DATE}|\d\d?(?:st|nd|rd|th)? (?:{MONTH}),? \d{{4}}|(?:{MONTH}) \d\d?, \d{{4}})(?![\w/-])",
    re.IGNORECASE,
)
_ADMISSION = r"admission|admitted|\bd\.?o\.?a\b|भर्ती|प्रवेश|입원"
_DISCHARGE = r"discharged?|\bd\.?o\.?d\b|छुट्टी|퇴원"
_DATED = rf"\bdated?|दिनांक|तिथि|तारीख|일자|{_ADMISSION}|{_DISCHARGE}"
_BIRTH = r"birth|born|\bd\.?o\.?b\b|जन्म|생년"
_UP_TO_THE_DATE = r"(?:\W|date|dt|time|on|and|की|तिथि|दिनांक|तारीख|일자?)*$"
_ANOTHER_STAY = r"previous|last|earlier|past|expected|first"
_YEARS = range(1900, 2060)  # later years are of the Vikram calendar, whose months run to 32 days


@dataclass(frozen=True)
class Dated:
    row: Row
    suspect: Suspect
    label: str  # the text before it, back to the previous date
    day_first: datetime.date | None
    month_first: datetime.date | None

    def is_labelled(self, pattern: str) -> bool:
        return bool(re.search(f"(?:{pattern}){_UP_TO_THE_DATE}", self.label, re.IGNORECASE))


def date_contradictions(rows: Sequence[Row], earliest: datetime.date | None) -> list[Contradiction]:
    dates = [date for row in rows for date in _dates(row)]
    found = _stay(dates)
    for date in dates:
        readings = [day for day in (date.day_first, date.month_first) if day]
        text = date.suspect.text
        if not readings and (date.is_labelled(f"{_DATED}|{_BIRTH}") or re.search(MONTH, text, re.IGNORECASE)):
            found.append(Contradiction("calendar", f"There is no such day as {text}.", [date.suspect], [date.row]))
        elif earliest and readings and max(readings) < earliest and _is_service_date(date):
            seen = f"{text} is before {earliest}, the earliest date that the config allows."
            found.append(Contradiction("earliest date", seen, [date.suspect], [date.row]))
    return found


def _is_service_date(date: Dated) -> bool:
    return date.is_labelled(_DATED) and not re.search(_BIRTH, date.label[-30:], re.IGNORECASE)


def _dates(row: Row) -> list[Dated]:
    dates, previous = [], 0
    for found in _WRITTEN.finditer(row.text):
        year, month, day = date_parts(found[0]) or (0, 0, 0)
        if year in _YEARS and month and day:
            day_first, month_first = _day(year, month, day), _day(year, day, month)
            if not re.fullmatch(r"\d\d?\W\d\d?\W\d+", found[0]):
                month_first = day_first
            suspect = Suspect(row.box_of(*found.span()), found[0])
            dates.append(Dated(row, suspect, row.text[previous : found.start()][-60:], day_first, month_first))
        previous = found.end()
    return dates


def _day(year: int, month: int, day: int) -> datetime.date | None:
    return datetime.date(year, month, day) if is_real_day(year, month, day) else None


def _stay(dates: Sequence[Dated]) -> list[Contradiction]:
    current = [date for date in dates if not re.search(_ANOTHER_STAY, date.label, re.IGNORECASE)]
    came, left = ([date for date in current if date.is_labelled(label)] for label in (_ADMISSION, _DISCHARGE))
    if len(came) != 1 or len(left) != 1:
        return []
    readings = [(came[0].day_first, left[0].day_first), (came[0].month_first, left[0].month_first)]
    if any(date.day_first and not date.month_first for date in dates):
        del readings[1]  # the page writes the day first
    backwards = [end < start for start, end in readings if start and end]
    if not backwards or not all(backwards):
        return []
    seen = f"The discharge, {left[0].suspect.text}, is before the admission, {came[0].suspect.text}."
    return [Contradiction("order of dates", seen, [left[0].suspect, came[0].suspect], [came[0].row, left[0].row])]
