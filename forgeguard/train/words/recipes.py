"""Each word model, from genuine pages to the ONNX file that a config's `word_model` names."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from forgeguard.batch.output import writing
from forgeguard.synth.chance import Rng
from forgeguard.train.plan import Plan, Tracker
from forgeguard.train.sources import sheets_for
from forgeguard.train.words.edits import NORMAL
from forgeguard.train.words.models import MODELS, Model
from forgeguard.train.words.pages import Source
from forgeguard.train.words.trainer import MMD_WEIGHT, Examples, Lesson
from forgeguard.train.words.word_set import Forger

USUAL_STEPS = 3000
FOR_SCANS = Forger(
    edits=(NORMAL, "insert", NORMAL, "splice", NORMAL, "insert", NORMAL, "copy", NORMAL, "inpaint"),
    per_page=80,
    careful=True,
    channels=("lossless", "resaved", "resaved", "messenger"),
)
_MOST_FOR_AN_SVM = 6000  # words; its memory grows with their square


def train_word_model(model: Model, plan: Plan, track: Tracker) -> Path:
    """A patch network given both kinds of page adapts from the generated ones to the user's, by MMD."""
    rng = np.random.default_rng(plan.seed)
    sheets, _ = sheets_for(plan, rng, track)
    sources = [Source(sheet, str(number)) for number, sheet in enumerate(sheets)]
    own_count = len(sources) - plan.generated
    domains = [[one for one in part if one.can_show_edits] for part in (sources[:own_count], sources[own_count:])]
    if not (model.name.startswith("patch-") and all(domains)):
        domains = [domains[0] + domains[1]]
    if left_out := len(sources) - sum(map(len, domains)):
        plan.tell(f"Left out {left_out} of {len(sources)} pages, which are digital, 1-bit or without words.")
    forger = replace(FOR_SCANS, tables=plan.tables)
    examples, *other = (examples_for(model, forger, track(d, "Forging", len(d), "pages"), rng) for d in domains)
    lesson = Lesson(examples, plan.steps, other[0] if other else None, MMD_WEIGHT, not plan.from_scratch, track)
    return write_model(model, lesson, plan.seed, plan.out / f"{model.name}.onnx")


def examples_for(model: Model, forger: Forger, sources: Iterable[Source], rng: Rng) -> Examples:
    words = forger.cut_words(sources, rng)
    if "svm" in model.name:
        words = words[rng.permutation(len(words))[:_MOST_FOR_AN_SVM]]
    return Examples(words.read(model.reader), words.forged)


def write_model(model: Model, lesson: Lesson, seed: int, path: Path) -> Path:
    fitted, unfinished = model.fitted(lesson, seed), path.with_suffix(".part")
    with writing(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
        model.save(fitted, lesson.examples.inputs[:2], unfinished)
        return unfinished.replace(path)


RECIPES: dict[str, Callable[[Plan, Tracker], Path]] = {
    name: partial(train_word_model, model) for name, model in MODELS.items()
}
