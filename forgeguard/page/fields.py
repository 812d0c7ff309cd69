"""The fields that a forger would change: names, dates, amounts and identifiers."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from forgeguard.errors import UsageError
from forgeguard.geometry import Box
from forgeguard.page import Page
from forgeguard.page.ocr import TextWord, words
from forgeguard.page.values import AMOUNT, CURRENCY, DATE, IDENTIFIER, MONTH, NUMBER, Kind

if TYPE_CHECKING:
    from spacy.language import Language

_KINDS: dict[str, Kind] = {"PERSON": "name", "DATE": "date", "MONEY": "amount", "ID": "id"}
_NAME_LABELS = "name|patient|insured|doctor|नाम|रोगी|मरीज"
_ID_LABELS = "no|number|id|uhid|policy|संख्या|क्रमांक"
_OTHER_LABELS = "age|sex|gender|date|ward|bed|room|bill|claim|address|of|details|आयु|उम्र|लिंग|दिनांक|पता|का|की"
_LABEL = f"{_NAME_LABELS}|{_ID_LABELS}"
_TITLE = r"(?:mr|mrs|ms|dr|shri|smt|श्री|श्रीमती|सुश्री|डॉ)"


@dataclass(frozen=True)
class Field:
    kind: Kind
    text: str
    box: Box
    confidence: float  # of its least certain word, 0 to 1
    label: str  # the words just before it on its line


def fields(page: Page) -> list[Field]:
    return find_fields(page.view(words), page.config.entity_model)


def find_fields(text: Sequence[TextWord], entity_model: str | None = None) -> list[Field]:
    found: list[Field] = []
    for _, line in groupby(text, key=lambda word: word.line):
        for cell in _cells([part for word in line for part in _split_at_colon(word)]):
            found += _fields_in(cell, _pipeline(entity_model))
    return found


def _split_at_colon(word: TextWord) -> list[TextWord]:
    """`No.:AB1234` is a label and a value. Each part gets its share of the word's box."""
    step = word.box.w / len(word.text)
    parts = []
    for part in re.finditer(r"[^:]*[^:,;]", word.text):
        box = Box.from_edges(
            word.box.x + step * part.start(), word.box.y, word.box.x + step * part.end(), word.box.bottom
        )
        parts.append(TextWord(part[0], box, word.confidence, word.line))
    return parts


def _cells(line: list[TextWord]) -> list[list[TextWord]]:
    """A line cut at column-wide gaps, except after a label, whose value may be set far to its right."""
    cells: list[list[TextWord]] = []
    for before, word in zip([None, *line], line, strict=False):
        if before is None or (word.box.x - before.box.right > 2.5 * word.box.h and not _is(_LABEL, before.text)):
            cells.append([])
        cells[-1].append(word)
    return cells


def _fields_in(cell: list[TextWord], pipeline: Language) -> list[Field]:
    from spacy.tokens import Doc

    found = []
    for entity in pipeline(Doc(pipeline.vocab, words=[word.text for word in cell])).ents:
        start = entity.start + (entity.ent_id_ == "labelled")
        if entity.label_ in _KINDS and (value := cell[start : entity.end]):
            text, label = (" ".join(word.text for word in part) for part in (value, cell[max(start - 3, 0) : start]))
            box = Box.around(word.box for word in value)
            found.append(Field(_KINDS[entity.label_], text, box, min(word.confidence for word in value), label))
    return found


def _is(pattern: str, text: str) -> bool:
    return bool(re.search(_whole(pattern), text))


def _whole(pattern: str) -> str:
    return rf"(?i)^(?:{pattern})\.?$"


@cache
def _pipeline(entity_model: str | None) -> Language:
    import spacy  # takes a second

    try:
        pipeline = spacy.load(entity_model) if entity_model else spacy.blank("xx")
    except OSError:
        raise UsageError(
            f"config: entity_model: spaCy cannot load {entity_model!r}. "
            f"Install it with: python -m spacy download {entity_model}"
        ) from None

    def token(pattern: str, repeat: str = "{1}") -> dict[str, object]:
        return {"TEXT": {"REGEX": _whole(pattern)}, "OP": repeat}

    name = token(rf"(?!(?:{_LABEL}|{_OTHER_LABELS})\.?$)(?:(?-i:[A-Z])[a-z.']*|[\u0900-\u0963]+)", "{1,4}")
    rules = [
        ("PERSON", "", [token(_TITLE), name]),
        ("PERSON", "labelled", [token(_NAME_LABELS), name]),
        ("DATE", "", [token(DATE)]),
        ("DATE", "", [token(r"\d{1,2}(?:st|nd|rd|th)?"), token(MONTH), token(r"\d{4}")]),
        ("DATE", "", [token(MONTH), token(r"\d{1,2}"), token(r"\d{4}")]),
        ("MONEY", "", [token(AMOUNT)]),
        ("MONEY", "", [token(CURRENCY), token(NUMBER)]),
        ("MONEY", "", [token(NUMBER), token("रुपये|रुपए")]),
        ("ID", "", [token(rf"(?!(?:{DATE})\.?$){IDENTIFIER}")]),
        ("ID", "labelled", [token(_ID_LABELS), token(r"(?=(?:\D*\d){3})[a-z\d/-]+")]),
    ]
    ruler = pipeline.add_pipe("entity_ruler", name="claim_fields", config={"overwrite_ents": True})
    ruler.add_patterns([{"label": label, "id": rule, "pattern": pattern} for label, rule, pattern in rules])
    return pipeline
