"""Where a page's text contradicts itself. The rules read words and boxes, from a PDF or from OCR alike."""

import datetime
from collections.abc import Sequence

from forgeguard.page.content.dates import date_contradictions
from forgeguard.page.content.gstin import gstin_contradictions
from forgeguard.page.content.products import product_contradictions
from forgeguard.page.content.rows import Contradiction, rows_of
from forgeguard.page.content.spelled import spelled_contradictions
from forgeguard.page.content.totals import total_contradictions
from forgeguard.page.ocr import TextWord


def contradictions(
    words: Sequence[TextWord], first_page: bool = True, earliest_date: datetime.date | None = None
) -> list[Contradiction]:
    """`words` are in reading order. On a later page a table may have begun on the page before."""
    rows = rows_of(words)
    products = product_contradictions(rows)
    return [
        *spelled_contradictions(rows),
        *products,
        *total_contradictions(rows, first_page, [found.suspects[0] for found in products]),
        *date_contradictions(rows, earliest_date),
        *gstin_contradictions(rows),
    ]
