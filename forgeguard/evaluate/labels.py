"""Labelled sets, in the short form (file name to category and boxes) or the full, versioned one."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    TypeAdapter,
    ValidationError,
    model_validator,
)

from forgeguard.errors import UsageError
from forgeguard.ingest.document import sha256_of
from forgeguard.results import Category

Fractions = tuple[float, float, float, float]  # x, y, w, h as fractions of the page
WHOLE_PAGE: Fractions = (0.0, 0.0, 1.0, 1.0)
_OVERHANG = 1.02  # a box drawn by hand may end just off the page
_MOST_MISTAKES_TOLD = 5


@dataclass(frozen=True)
class Truth:
    category: Category
    box: Fractions
    page: int | None  # None where the label names no page


@dataclass(frozen=True)
class Label:
    name: str
    path: Path
    truths: tuple[Truth, ...]  # empty for a genuine file
    tags: dict[str, str]

    @property
    def document(self) -> str:
        """Files made from one source document are not independent, so folds and resamples keep them together."""
        return self.tags.get("document", self.name)


def _on_the_page(box: Fractions) -> Fractions:
    x, y, w, h = box
    if min(x, y) < 1 - _OVERHANG or min(w, h) <= 0 or max(x + w, y + h) > _OVERHANG:
        raise ValueError(f"{list(box)} is not x, y, width and height as fractions of the page, from 0 to 1")
    return box


_Boxes = list[Annotated[Fractions, AfterValidator(_on_the_page)]]
_Category = Annotated[Category, BeforeValidator(lambda v: v.strip().upper() if isinstance(v, str) else v)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class _Forgery(_Strict):
    category: _Category
    page: int = Field(default=1, ge=1)
    boxes: _Boxes = []

    @model_validator(mode="after")
    def _is_placed(self) -> Self:
        _check_boxes(self.category, self.boxes)
        return self


class _FullEntry(_Strict):
    file: str | None = None
    path: str | None = None
    sha256: str | None = None
    forgeries: list[_Forgery]
    tags: dict[str, JsonValue] = {}

    @model_validator(mode="after")
    def _names_one_file(self) -> Self:
        if bool(self.file) == bool(self.path):
            raise ValueError("give either 'file' (a name under files/) or 'path'")
        return self


class _FullForm(_Strict):
    labels_version: Literal[1]
    files: list[_FullEntry]


class _ShortEntry(_Strict):
    model_config = ConfigDict(extra="allow")  # the other keys are tags
    category: _Category | None
    boxes: _Boxes | None = None

    @model_validator(mode="after")
    def _is_placed(self) -> Self:
        _check_boxes(self.category, self.boxes or [])
        return self


def _check_boxes(category: Category | None, boxes: list[Fractions]) -> None:
    if category is None and boxes:
        raise ValueError("has boxes but no category; a genuine file has neither")
    if category not in (None, Category.T8) and not boxes:
        raise ValueError(f"{category} needs 'boxes'; write [[0, 0, 1, 1]] for the whole page")


def read_labels(dataset: Path) -> list[Label]:
    """`dataset` is a folder that holds labels.json, or the labels file itself."""
    file = dataset / "labels.json" if dataset.is_dir() else dataset
    if not file.exists():
        raise UsageError(
            f"there is no {file}. Export labels from the review queue, make a set with `forgeguard synth`, "
            "or write the file as docs/tuning.md shows."
        )
    try:
        content = json.loads(file.read_bytes(), object_pairs_hook=_without_repeats)
    except (OSError, ValueError, RecursionError) as error:
        raise UsageError(f"cannot read the labels {file}: {getattr(error, 'strerror', None) or error}") from None
    if not isinstance(content, dict):
        raise UsageError(f"{file}: labels are one JSON object, of file names or with 'labels_version' and 'files'")
    try:
        labels = _full(content, file) if content.keys() & {"labels_version", "files"} else _short(content, file)
    except ValidationError as error:
        raise UsageError(f"{file}: {mistakes_in(error)}") from None
    if not labels:
        raise UsageError(f"{file}: no file is labelled")
    missing = [f"{label.name}: there is no file {label.path}" for label in labels if not label.path.is_file()]
    repeated = [f"{path} is labelled twice" for path, n in Counter(label.path for label in labels).items() if n > 1]
    if missing or repeated:
        raise UsageError(f"{file}: {_listed(missing + repeated)}")
    return labels


def _short(content: dict[str, JsonValue], file: Path) -> list[Label]:
    return [
        Label(name, file.parent / "files" / name, _truths(entry.category, entry.boxes, None), _tags(entry.model_extra))
        for name, entry in TypeAdapter(dict[str, _ShortEntry]).validate_python(content).items()
    ]


def _full(content: dict[str, JsonValue], file: Path) -> list[Label]:
    labels = []
    for index, entry in enumerate(_FullForm.model_validate(content).files):
        name = entry.file or entry.path or ""
        path = file.parent / "files" / name if entry.file else file.parent / name
        if entry.sha256 and sha256_of(path) not in ("", entry.sha256.lower()):
            raise UsageError(f"{file}: files[{index}]: {path} has changed since it was labelled (its sha256 differs)")
        truths = tuple(truth for f in entry.forgeries for truth in _truths(f.category, f.boxes, f.page))
        labels.append(Label(name, path, truths, _tags(entry.tags)))
    return labels


def _truths(category: Category | None, boxes: list[Fractions] | None, page: int | None) -> tuple[Truth, ...]:
    return tuple(Truth(category, box, page) for box in boxes or [WHOLE_PAGE]) if category else ()


def _tags(values: dict[str, JsonValue] | None) -> dict[str, str]:
    return {key: str(value).strip() for key, value in (values or {}).items() if value not in (None, "")}


def _without_repeats(pairs: list[tuple[str, JsonValue]]) -> dict[str, JsonValue]:
    if repeated := [key for key, count in Counter(key for key, _ in pairs).items() if count > 1]:
        raise ValueError(f"{repeated[0]!r} is given twice")
    return dict(pairs)


def mistakes_in(error: ValidationError) -> str:
    return _listed([f"{_place(e['loc'])}: {e['msg'].removeprefix('Value error, ')}" for e in error.errors()])


def _place(steps: tuple[int | str, ...]) -> str:
    place = "".join(f"[{step}]" if isinstance(step, int) else f" > {step}" for step in steps)
    return place.removeprefix(" > ") or "the whole file"


def _listed(mistakes: list[str]) -> str:
    untold = len(mistakes) - _MOST_MISTAKES_TOLD
    return "; ".join(mistakes[:_MOST_MISTAKES_TOLD]) + f"; and {untold} more" * (untold > 0)
