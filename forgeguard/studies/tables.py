"""A study's results, as Markdown and CSV."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass

from forgeguard.evaluate.metrics import Figure

Cell = str | int | float | Figure | None  # None where there is nothing to say


@dataclass(frozen=True)
class Table:
    name: str  # of its files
    title: str
    method: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    plotted: Sequence[str] = ()  # headings; a table with none is drawn whole, as a matrix

    def column(self, heading: str) -> list[Cell]:
        return [row[self.headings.index(heading)] for row in self.rows]

    def markdown(self) -> str:
        lines = [self.headings, ["---"] * len(self.headings), *([shown(cell) for cell in row] for row in self.rows)]
        return f"## {self.title}\n\n{self.method}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)

    def csv(self) -> str:
        """A figure takes three columns."""
        wide = [any(isinstance(cell, Figure) for cell in self.column(heading)) for heading in self.headings]
        text = io.StringIO()
        writer = csv.writer(text)
        rows: list[list[tuple]] = [[(h, f"{h} low", f"{h} high") for h in self.headings]]
        for row in rows + [[_numbers(cell) for cell in row] for row in self.rows]:
            writer.writerow(
                part for cell, is_wide in zip(row, wide, strict=True) for part in cell[: 3 if is_wide else 1]
            )
        return text.getvalue()


def shown(cell: Cell) -> str:
    if isinstance(cell, Figure):
        digits = _digits(max(abs(cell.low), abs(cell.high)))
        return f"{cell.value:z.{digits}f} ({cell.low:z.{digits}f} to {cell.high:z.{digits}f})"
    if isinstance(cell, float):
        return f"{cell:z.{_digits(abs(cell))}f}"
    return "-" if cell is None else str(cell)


def _digits(size: float) -> int:
    return 0 if size >= 100 or not size else 1 if size >= 10 else 2 if size >= 0.02 else 3


def _numbers(cell: Cell) -> tuple[Cell, Cell, Cell]:
    if isinstance(cell, Figure):
        return round(cell.value, 5), round(cell.low, 5), round(cell.high, 5)
    return round(cell, 5) if isinstance(cell, float) else cell, None, None
