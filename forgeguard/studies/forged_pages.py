"""Whole pages with several edits each, as a labelled set, for the comparisons that need a scanner."""

import json
from collections.abc import Callable

import numpy as np
from pydantic import JsonValue

from forgeguard.batch.output import writing
from forgeguard.errors import UsageError
from forgeguard.evaluate.labels import Label, read_labels
from forgeguard.evaluate.matching import as_fractions
from forgeguard.geometry import Array, Box
from forgeguard.report.atomic import write_atomically
from forgeguard.results import Category
from forgeguard.studies.setting import Setting
from forgeguard.synth.chance import Rng
from forgeguard.synth.channels import Channel
from forgeguard.train.words.pages import Source, Supply
from forgeguard.train.words.store import digest

Edits = list[tuple[Category, list[Box]]]


def forged_pages(setting: Setting, supply: Supply, forge: Callable[[Source, Rng], tuple[Array, Edits]]) -> list[Label]:
    """Saved without loss under the study's cache, where `eval` can read them too."""
    folder = setting.store.place("pages", digest(supply, forge.__name__, setting.seed))
    if not (folder / "labels.json").exists():
        rng = np.random.default_rng(setting.seed)
        entries: list[JsonValue] = []
        with writing(folder):
            (folder / "files").mkdir(parents=True, exist_ok=True)
            for number, source in enumerate(one for one in setting.pages(supply) if one.can_show_edits):
                rgb, edits = forge(source, rng)
                name, size = f"{number:04}.png", (rgb.shape[1], rgb.shape[0])
                write_atomically(folder / "files" / name, Channel("lossless").apply(rgb).data)
                forgeries: list[JsonValue] = [
                    {"category": category, "boxes": [list(box) for box in as_fractions(boxes, *size)]}
                    for category, boxes in edits
                ]
                entries.append({"file": name, "forgeries": forgeries, "tags": {"document": source.document}})
            if not entries:
                raise UsageError("There is no grey or colour scan or photo with words to forge.")
            write_atomically(folder / "labels.json", json.dumps({"labels_version": 1, "files": entries}).encode())
    return read_labels(folder)
