"""`index.html`: the review queue. Its files are embedded as JSON, since a local page may not fetch anything."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PurePath
from urllib.parse import quote

from jinja2.utils import htmlsafe_json_dumps

from forgeguard.report.numbering import Numbered, fractions, numbered
from forgeguard.report.web_page import web_page
from forgeguard.report.wording import VERDICT_NAMES
from forgeguard.results import Category, Report, Verdict


def queue_row(folder: PurePath, report: Report) -> str:
    row = {
        "name": report.file,
        "path": str(Path(report.file).absolute()),
        "folder": quote(os.fsencode(folder.as_posix())),
        "sha256": report.sha256,
        "verdict": report.verdict,
        "score": report.score,
        "problem": report.problems[0] if report.problems else "",
        "findings": [_finding(item) for item in numbered(report)],
    }
    return str(htmlsafe_json_dumps(row, separators=(",", ":")))


def queue_html(rows: Sequence[tuple[Verdict, str]]) -> bytes:
    """Within a verdict, the rows keep their order."""
    values = {
        "files": ",\n".join(row for wanted in VERDICT_NAMES for verdict, row in rows if verdict is wanted),
        "counts": Counter(verdict for verdict, _ in rows),
        "verdict_names": VERDICT_NAMES,
        "categories": list(Category),
        "names": VERDICT_NAMES | {category: category.label for category in Category},
    }
    return web_page("queue", ["keys.js", "marks.js", "rows.js", "queue.js"], values)


def _finding(item: Numbered) -> dict[str, object]:
    finding = item.finding
    boxes = (fractions(box, item.frame) for box in (finding.box, finding.source) if box and box.area)
    return {
        "key": item.key,
        "page": item.page.page,
        "category": finding.category,
        "boxes": [[round(part, 6) for part in box] for box in boxes],
        "seen": finding.explanation,
    }
