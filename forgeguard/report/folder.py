"""One scanned file's output folder. `report.json` is written last, so its presence means that the folder is whole."""

import contextlib
import re
from collections.abc import Collection
from pathlib import Path

from pydantic import ValidationError

from forgeguard.errors import Unreadable
from forgeguard.report.atomic import remove_partials, write_atomically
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
    files = category_files(report) | _pictured_files(report, source_path, password, annotate)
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


def lacks_annotation(report: Report, folder: Path) -> bool:
    """A file without findings has nothing to annotate."""
    return bool(report.findings) and not (folder / ANNOTATED).exists()


def _pictured_files(report: Report, source_path: Path, password: str | None, annotate: bool) -> dict[str, bytes]:
    # Imported here, so that resuming a finished batch does not wait for OpenCV or MuPDF.
    from forgeguard.report.illustrate import Illustrations, illustrate
    from forgeguard.report.original import reopened
    from forgeguard.report.report_html import report_html

    files, pictures = {}, Illustrations()
    if report.pages:
        # A file that has gone or changed since its scan still gets its report, without pictures.
        with contextlib.suppress(Unreadable), reopened(report, source_path, password) as document:
            pictures = illustrate(report, document)
            if annotate and report.findings:
                from forgeguard.report.annotated_pdf import annotated_pdf

                files[ANNOTATED] = annotated_pdf(report, document)
    if pictures.thumbnail:
        files[THUMBNAIL] = pictures.thumbnail
    return files | {HTML: report_html(report, pictures)}


def _remove_stale(folder: Path, wanted: Collection[str]) -> None:
    """Only names that ForgeGuard writes are removed: an examiner's own notes stay."""
    pages = [path for path in folder.iterdir() if _PAGE_FOLDER.fullmatch(path.name) and path.is_dir()]
    for path in [folder / THUMBNAIL, folder / ANNOTATED, *(p for page in pages for p in page.glob("T[1-9].yaml"))]:
        if path.relative_to(folder).as_posix() not in wanted:
            path.unlink(missing_ok=True)
    remove_partials(folder)
    for page in pages:
        remove_partials(page)
        with contextlib.suppress(OSError):  # not empty
            page.rmdir()
