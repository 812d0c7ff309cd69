"""A table as a picture."""

import io

import numpy as np
from matplotlib.figure import Figure as Canvas

from forgeguard.evaluate.metrics import Figure
from forgeguard.studies.tables import Table


def plot(table: Table) -> bytes:
    canvas = _intervals(table) if table.plotted else _matrix(table)
    canvas.suptitle(table.title)
    picture = io.BytesIO()
    canvas.savefig(picture, format="png", dpi=110)
    return picture.getvalue()


def _intervals(table: Table) -> Canvas:
    """A panel for each plotted column, and in it a dot for each row, with its interval if it has one."""
    count = len(table.plotted)
    canvas = Canvas((3.5 + 2.6 * count, 1.3 + 0.28 * len(table.rows)), layout="constrained")
    panels = canvas.subplots(1, count, sharey=True, squeeze=False)[0]
    for panel, heading in zip(panels, table.plotted, strict=True):
        for place, cell in enumerate(table.column(heading)):
            if isinstance(cell, Figure):
                panel.hlines(place, cell.low, cell.high, "C0")
            if isinstance(cell, Figure | float):
                panel.plot(cell.value if isinstance(cell, Figure) else cell, place, "C0o")
        panel.set_xlabel(heading)
        panel.grid(alpha=0.3)
    panels[0].set_yticks(range(len(table.rows)), [str(row[0]) for row in table.rows])
    panels[0].invert_yaxis()
    return canvas


def _matrix(table: Table) -> Canvas:
    values = np.array([row[1:] for row in table.rows], float)
    canvas = Canvas((7.5, 6.5), layout="constrained")
    panel = canvas.subplots()
    panel.imshow(values, cmap="Blues", vmin=0)
    for (row, column), value in np.ndenumerate(values):
        colour = "white" if value > values.max() / 2 else "black"
        panel.text(column, row, f"{value:g}", color=colour, ha="center", va="center")
    panel.set_xticks(range(values.shape[1]), table.headings[1:], rotation=45, ha="right")
    panel.set_yticks(range(len(values)), [str(row[0]) for row in table.rows])
    panel.set_ylabel(table.headings[0])
    return canvas
