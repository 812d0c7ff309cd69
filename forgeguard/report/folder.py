"""One scanned file's output folder. `report.json` is written last, so its presence means that the folder is whole."""

import contextlib
import re
from collections.abc import Collection
from pathlib import Path

from pydantic import ValidationError

from forgeguard.report.atomic import PARTIAL, write_atomically
from forgeguard.report.category_yaml import category_files
from forgeguard.results import Report

JSON = "report.json"
HTML = "report.html"
THUMBNAIL = "thumbnail.jpg"
ANNOTATED = "annotated.pdf"
_PAGE_FOLDER = re.compile(r"page-[0-9]+")


def write_report(
    report: Report, source_path: Path, folder: Path, password: str | None = None, annotate: bool = False
) -> None:
    files = category_files(report)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / JSON).unlink(missing_ok=True)
    _remove_stale(folder, files)
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        write_atomically(folder / name, content)
    write_atomically(folder / JSON, report.model_dump_json(indent=1).encode() + b"\n")


def read_report(folder: Path) -> Report | None:
    """None where no scan finished, or its report is damaged or of another schema."""
    try:
        return Report.model_validate_json((folder / JSON).read_bytes())
    except (OSError, ValidationError):
        return None


def _remove_stale(folder: Path, wanted: Collection[str]) -> None:
    """Only names that ForgeGuard writes are removed: an examiner's own notes stay."""
    pages = [path for path in folder.iterdir() if _PAGE_FOLDER.fullmatch(path.name) and path.is_dir()]
    ours = [folder / THUMBNAIL, folder / ANNOTATED, *folder.glob(PARTIAL)]
    ours += [path for page in pages for pattern in ("T[1-9].yaml", PARTIAL) for path in page.glob(pattern)]
    for path in ours:
        if path.relative_to(folder).as_posix() not in wanted:
            path.unlink(missing_ok=True)
    for page in pages:
        with contextlib.suppress(OSError):  # not empty
            page.rmdir()
