"""Pages with their hits, misses and false boxes drawn on, since a figure alone hides the cause."""

import hashlib
from pathlib import Path

from forgeguard.batch.output import writing
from forgeguard.errors import NotExamined
from forgeguard.evaluate.labels import Fractions, Label
from forgeguard.evaluate.matching import Prediction, pair_by_category, predictions
from forgeguard.geometry import Box
from forgeguard.ingest.document import open_document
from forgeguard.pipeline import Scanner
from forgeguard.report.picture import jpeg, shrunk
from forgeguard.results import Report
from forgeguard.reuse.drawing import outline

_COLOURS = {"hit": (0, 140, 70), "miss": (0, 90, 230), "false": (220, 30, 30)}
_MOST_PIXELS = 4_000_000


def draw_overlays(folder: Path, label: Label, report: Report, scanner: Scanner) -> None:
    """One JPEG for each page that has a label or a finding. Its name says what is on it: `a.pdf-p1-hit-miss.jpg`."""
    marks: dict[int, list[tuple[str, str, Fractions]]] = {}
    for pairing in pair_by_category(predictions(report), label.truths).values():
        for truth in pairing.missed:
            marks.setdefault(truth.page or 1, []).append(("miss", truth.category, truth.box))
        for kind, found in (("hit", pairing.hits), ("false", pairing.false)):
            for prediction in found:
                marks.setdefault(prediction.page, []).append((kind, _caption(prediction), prediction.box))
    if not marks or not report.pages:
        return
    with open_document(label.path, scanner.config.limits, scanner.password) as document:
        for number, on_page in marks.items():
            try:
                rgb = shrunk(document.shown(number), _MOST_PIXELS).copy()
            except NotExamined:
                continue
            rows, columns = rgb.shape[:2]
            for kind, caption, (x, y, w, h) in on_page:
                box = Box.from_edges(x * columns, y * rows, (x + w) * columns, (y + h) * rows)
                outline(rgb, box, _COLOURS[kind], f"{kind} {caption}", below=kind == "miss")
            kinds = "-".join(sorted({kind for kind, _, _ in on_page}))
            with writing(folder):
                (folder / f"{_flat_name(label)}-p{number}-{kinds}.jpg").write_bytes(jpeg(rgb, 88))


def clear_overlays(folder: Path, labels: list[Label]) -> None:
    """An earlier run's pictures of these files would pass for this run's."""
    folder.mkdir(parents=True, exist_ok=True)
    names = {_flat_name(label) for label in labels}
    for picture in folder.glob("*-p*-*.jpg"):
        name, _, rest = picture.stem.rpartition("-p")
        if name in names and set(rest.split("-")[1:]) <= set(_COLOURS):
            picture.unlink()


def _caption(prediction: Prediction) -> str:
    return f"{prediction.category} {prediction.confidence:.2f}"


def _flat_name(label: Label) -> str:
    """Files in different folders can share a name."""
    if label.name == label.path.name:
        return label.name
    return f"{label.path.name}-{hashlib.sha256(ascii(label.name).encode()).hexdigest()[:8]}"
