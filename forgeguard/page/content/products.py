"""Quantity times rate. The table itself shows which columns multiply, so its headings may be in any language."""

from collections.abc import Sequence
from itertools import combinations

from forgeguard.page.content.rows import Contradiction, Figure, Row
from forgeguard.page.content.totals import ADJUSTMENT, TOTAL

Triple = tuple[Figure, Figure, Figure]
_MOST_FIGURES = 10  # in a row
_MOST_PATTERNS = 20


def product_contradictions(rows: Sequence[Row]) -> list[Contradiction]:
    items = [row for row in rows if 3 <= len(row.figures) <= _MOST_FIGURES and not row.says(TOTAL)]
    patterns = [
        triple
        for row in items
        for triple in combinations([figure for figure in row.figures if not figure.percent], 3)
        if _multiplies(triple) and min(triple[0].value, triple[1].value) > 1
    ]
    tables = ([(row, cells) for row in items if (cells := _cells(row, p))] for p in patterns[:_MOST_PATTERNS])
    table = max(tables, key=lambda table: sum(_multiplies(cells) for _, cells in table), default=[])
    wrong = [(row, cells) for row, cells in table if not _multiplies(cells)]
    if len(table) - len(wrong) < 2 * len(wrong):
        return []
    return [_contradiction(row, cells) for row, cells in wrong if not _explained(row, cells)]


def _cells(row: Row, pattern: Triple) -> Triple | None:
    a, b, c = (next((f for f in row.figures if f.is_under(column) and not f.percent), None) for column in pattern)
    return (a, b, c) if a and b and c and len({a, b, c}) == 3 else None


def _multiplies(cells: Triple) -> bool:
    return _is_near(cells[0].value * cells[1].value, cells)


def _is_near(product: float, cells: Triple) -> bool:
    a, b, amount = (cell.value for cell in cells)
    # Either factor may be printed rounded to two places, and the amount to none.
    slack = 0.005 * (a * bool(b % 1) + b * bool(a % 1)) + (0.011 if amount % 1 else 0.99)
    return abs(product - amount) <= slack


def _explained(row: Row, cells: Triple) -> bool:
    """By another figure of the row: a tax, a discount, a pack size or a number of days."""
    product = cells[0].value * cells[1].value
    others = [f.value for f in row.figures if f not in cells and f.word is not row.words[0] and f.value]
    others += [a + b for a, b in combinations(others, 2)]
    results = [result for x in others for result in (product + x, product * (1 + x / 100), product * x)]
    results += [result for x in others for result in (product - x, product * (1 - x / 100), product / x)]
    return not all(cell.value for cell in cells) or row.says(ADJUSTMENT) or any(_is_near(r, cells) for r in results)


def _contradiction(row: Row, cells: Triple) -> Contradiction:
    a, b, amount = cells
    product = a.value * b.value
    return Contradiction(
        "quantity times rate",
        f"{a.word.text} × {b.word.text} is {amount.written(product)}, but the line says {amount.word.text}.",
        [amount.suspected(product), a.suspected(amount.value / b.value), b.suspected(amount.value / a.value)],
        [row],
        decisive=amount.value > product,  # less may be a discount that the line does not show
    )
