"""A study's folder: one Markdown page, and a CSV file and a plot for each table."""

from collections.abc import Sequence
from pathlib import Path

from forgeguard import __version__
from forgeguard.batch.output import writing
from forgeguard.report.atomic import write_atomically
from forgeguard.studies.plots import plot
from forgeguard.studies.setting import Setting
from forgeguard.studies.tables import Table


def publish(name: str, tables: Sequence[Table], setting: Setting) -> Path:
    """Returns the Markdown page."""
    folder = setting.out / f"study-{name}"
    opening = (
        f"# Study: {name}\n\nForgeGuard {__version__}, size {setting.size}, seed {setting.seed}. In brackets, 95% "
        "bootstrap intervals over source documents. A paper's figures are from its own data, which is not ours."
        + " This size only shows that the study runs: its figures mean nothing."
        * setting.is_tiny
    )
    sections = [f"{table.markdown()}\n![{table.title}]({table.name}.png)" for table in tables]
    files = {"results.md": "\n\n".join([opening, *sections]).encode() + b"\n"}
    for table in tables:
        files |= {f"{table.name}.csv": table.csv().encode(), f"{table.name}.png": plot(table)}
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        for file, content in files.items():
            write_atomically(folder / file, content)
    return folder / "results.md"
