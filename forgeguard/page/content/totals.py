"""A total against the column above it. Any honest reading of the column is enough to explain the total."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations

from forgeguard.geometry import Box
from forgeguard.page.content.rows import MONEY_SIGN, Contradiction, Figure, Row, Suspect

TOTAL = r"total\b|\b(net|gross|bill|invoice) (amount|amt|value)|payable|\bdue\b|balance|कुल|योग|합\s?계|총액|총계|소계"
_DEDUCTION = (
    r"disc|\bless\b|concession|rebate|waive|advance|deposit|\bpaid|received|payment|refund|return|credit|coupon|"
    r"savings?|co-?pay|insur|\btpa\b|deduct|\btds\b|छूट|अग्रिम|जमा|할인|감면|공단"
)
_TAX = r"\btax(es)?\b|gst\b|\bvat\b|\bcess\b|\btva\b|\bbtw\b|mwst|부가"
ADJUSTMENT = rf"{_DEDUCTION}|{_TAX}|round|adjust|\bfree\b|includ|of which"
_STILL_A_TOTAL = r"incl|excl|after|before|with|grand|payable"
_HEADING = r"amount|amt|total|charge|price|value|cost|fee|net|राशि|रकम|금액"
_CARRIED = r"brought forward|\bb/f\b|page 1 (of|/)"
_GST_RATES = (5, 12, 18, 28)
_MOST_OPEN = 7  # rows that may each add, subtract or only inform; with more, anything can be explained


@dataclass(frozen=True, eq=False)
class Entry:
    row: Row
    figure: Figure

    @property
    def signed(self) -> float:
        return -self.figure.value if self.figure.negative or self.row.says(_DEDUCTION) else self.figure.value


def is_total(row: Row) -> bool:
    return row.says(TOTAL) and (not row.says(ADJUSTMENT) or row.says(_STILL_A_TOTAL)) and not _is_item(row)


def _is_item(row: Row) -> bool:
    """Total knee replacement, total bilirubin: a total's own label has few other words."""
    own = (
        r"total|sub|grand|net|gross|bill|invoice|amount|amt|value|payable|due|balance|charges?|rs|inr|eur|usd|of|the|in"
    )
    rest = [w for w in re.findall(r"[a-z]{2,}", row.text.lower()) if not re.fullmatch(rf"(?:{own})+", w)]
    return bool(rest) and not row.says(
        rf"(sub|grand) ?-?total|total (amount|amt|bill)|{_STILL_A_TOTAL}|\bdue\b|balance"
    )


def total_contradictions(rows: Sequence[Row], first_page: bool, mended: Sequence[Suspect]) -> list[Contradiction]:
    """The first total that nothing explains. `mended` are amounts that their own rows have already contradicted."""
    whole_table = first_page or any(row.says(_CARRIED) for row in rows)
    for index, row in enumerate(rows):
        if not row.figures or row.figures[-1].percent or not is_total(row):
            continue
        total, column = row.figures[-1], _column(rows[:index], row.figures[-1])
        if row.says(r"\bdue\b|balance") and not any(entry.row.says(_DEDUCTION) for entry in column[-1:]):
            continue  # what is owed may follow from payments and debts that the page does not list
        if total.value and len(column) >= 2 and not _explained(total, column, rows, whole_table):
            return _contradiction(Entry(row, total), column, rows, mended)
    return []


def _column(above: Sequence[Row], total: Figure) -> list[Entry]:
    """From the heading down. Empty unless everything in between could be read."""
    column: list[Entry] = []
    box = total.word.box
    for row in reversed(above):
        reach = Box.around([box, *(entry.figure.word.box for entry in column)])
        figures = [figure for figure in row.figures if figure.word.box.right > reach.x and not figure.percent]
        rest = [w for w in row.words if w.box.right > reach.x and all(w is not f.word for f in row.figures)]
        rest = [w for w in rest if not re.fullmatch(rf"\W*(?:{MONEY_SIGN}|nil)?\W*", w.text, re.IGNORECASE)]
        if not row.figures and row.says(_HEADING) and any(w.box.right > reach.x - 2 * box.h for w in row.words):
            return column[::-1]
        if rest or len(figures) > 1 or (figures and figures[0].word.box.x > reach.right):
            return []
        column += [Entry(row, figure) for figure in figures]
    return []


def _explained(total: Figure, column: list[Entry], rows: Sequence[Row], whole_table: bool) -> bool:
    if not whole_table and not any(e.row.says(ADJUSTMENT) for e in column[-1:]):
        return True  # it may take in the sections of earlier pages
    percents = {figure.value for row in rows for figure in row.figures if figure.percent}
    percents |= {2 * percent for percent in percents}  # CGST and SGST
    percents |= set(_GST_RATES) if any(row.says(_TAX) for row in rows) else set()
    factors = {1.0} | {1 + sign * percent / 100 for percent in percents for sign in (1, -1)}
    elsewhere = _amounts_elsewhere(column, rows, total)
    for base, open_amounts in _readings(column):
        if len(open_amounts) > _MOST_OPEN:
            return True
        sums = {base}
        for amount in open_amounts:
            sums = {round(value + sign * amount, 2) for value in sums for sign in (1, 0, -1)}
        for value in map(abs, sums):
            gap = abs(value - total.value)
            if any(_rounds_to(value * f, total.value) for f in factors) or any(abs(gap - x) < 0.015 for x in elsewhere):
                return True
    return False


def _readings(column: list[Entry]) -> Iterator[tuple[float, list[float]]]:
    """Each is a sum that surely counts, and amounts that may add, subtract or only inform."""
    totals = [index for index, entry in enumerate(column) if is_total(entry.row)]
    values = [entry.figure.value for entry in column]
    tail = totals[-1] + 1 if totals else len(column)
    is_open = [
        index >= tail or entry.figure.negative or entry.row.says(f"{ADJUSTMENT}|{TOTAL}") or _heads_group(values, index)
        for index, entry in enumerate(column)
    ]
    for start in (0, *(index + 1 for index in totals)):
        part = [index for index in range(start, len(column)) if index not in totals]
        sure, unsure = sum(values[i] for i in part if not is_open[i]), [values[i] for i in part if is_open[i]]
        yield sure, unsure
        if start == tail:  # a section of its own
            yield sum(values[tail:]), []
        if start:
            yield sure + values[start - 1], unsure
            yield sure + sum(values[index] for index in totals if index < start), unsure
    for count in (2, 3):
        for chosen in combinations(totals[-6:], count):
            yield sum(values[index] for index in chosen), values[tail:]


def _heads_group(values: list[float], index: int) -> bool:
    """A section's amount, with its parts listed under or over it."""
    parts = (*accumulate(values[index + 1 : index + 30]), *accumulate(values[:index][:-30:-1]))
    return any(abs(part - values[index]) < 0.015 for part in parts)


def _amounts_elsewhere(column: list[Entry], rows: Sequence[Row], total: Figure) -> set[float]:
    """Taxes, discounts and carried sums that are printed outside the column."""
    inside = {entry.figure for entry in column} | {total}
    labelled = [f for row in rows if row.says(f"{ADJUSTMENT}|{TOTAL}|{_CARRIED}|previous") for f in row.figures]
    loose = [figure.value for figure in labelled if figure not in inside and not figure.percent][:12]
    cells = [figure for entry in column for figure in entry.row.figures[1:-1] if not figure.percent]
    beside = {sum(other.value for other in cells if other.is_under(cell)) for cell in cells[:12]}
    return {*loose, *(a + b for a, b in combinations(loose, 2)), *beside, *(2 * value for value in beside)}


def _rounds_to(value: float, total: float) -> bool:
    unit = next((unit for unit in (100, 10, 5, 1) if total % unit == 0 and (unit == 1 or unit < total / 100)), 0.06)
    return abs(value - total) < unit


def _contradiction(
    total: Entry, column: list[Entry], rows: Sequence[Row], mended: Sequence[Suspect]
) -> list[Contradiction]:
    totals = [index for index, entry in enumerate(column) if is_total(entry.row)]
    parts = column[totals[-1] :] if totals else column
    if totals and not total.row.says(r"grand|net|payable") and not any(e.row.says(ADJUSTMENT) for e in parts[1:]):
        parts = parts[1:] or parts  # a later section's own total
    expected = sum(entry.signed for entry in parts)
    excess = total.figure.value - expected
    others = [
        entry.figure.suspected(entry.signed + excess) for entry in parts if entry.signed + excess > 0 < entry.signed
    ]
    seen = f"The amounts above come to {total.figure.written(expected)}, but the total says {total.figure.word.text}."
    read_from = [entry.row for entry in (*parts, total)]
    if culprits := [suspect for suspect in others if suspect in mended]:
        return [Contradiction("sum of the amounts", seen, culprits, read_from)]
    decisive = excess > 0 or not any(row.says(_DEDUCTION) for row in rows)
    suspects = [total.figure.suspected(expected if expected > 0 else None), *others]
    return [Contradiction("sum of the amounts", seen, suspects, read_from, decisive)]
