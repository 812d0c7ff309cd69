"""What a scan returns. `Report.model_dump_json()` is `report.json`."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, JsonValue

from forgeguard.geometry import Box


class Category(StrEnum):
    T1 = "T1"
    T2 = "T2"
    T3 = "T3"
    T4 = "T4"
    T5 = "T5"
    T6 = "T6"
    T7 = "T7"
    T8 = "T8"
    T9 = "T9"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Category.T1: "Copy-paste",
    Category.T2: "Overwriting",
    Category.T3: "Insertion",
    Category.T4: "Erasure",
    Category.T5: "Splicing",
    Category.T6: "Watermark removal",
    Category.T7: "Spacing",
    Category.T8: "Fully AI-generated",
    Category.T9: "Partial AI edit",
}


class Verdict(StrEnum):
    CLEAR = "clear"
    REVIEW = "review"
    HIGH_RISK = "high_risk"
    INCOMPLETE = "incomplete"
    ERROR = "error"


Details = dict[str, JsonValue]


class Evidence(BaseModel):
    signal: str
    score: float


class Finding(BaseModel):
    category: Category
    confidence: float
    box: Box | None
    source: Box | None = None
    details: Details = {}
    explanation: str
    evidence: list[Evidence] = []


class PageReport(BaseModel):
    page: int
    width: int
    height: int
    origin: str | None = None
    score: float = 0.0
    findings: list[Finding] = []


class Report(BaseModel):
    schema_version: Literal[1] = 1
    file: str
    sha256: str
    verdict: Verdict
    score: float
    pages: list[PageReport] = []
    notes: list[str] = []
    problems: list[str] = []
    version: str
    config: Details = {}
    models: dict[str, str] = {}

    @property
    def findings(self) -> list[Finding]:
        return [finding for page in self.pages for finding in page.findings]


def printable(path: Path) -> str:
    """A name whose bytes are not UTF-8 cannot go into JSON as it is."""
    return os.fsencode(path).decode(errors="backslashreplace")
