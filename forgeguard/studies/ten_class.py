"""Which of ten operations made this word? After "Document Image Forgery Detection Using RGB Color Channel"."""

import numpy as np

from forgeguard.evaluate.metrics import figure
from forgeguard.studies.setting import Setting
from forgeguard.studies.tables import Cell, Table
from forgeguard.synth.documents import LANGUAGES
from forgeguard.train.words.bootstrap import Scores
from forgeguard.train.words.cross_validation import Trial
from forgeguard.train.words.edits import NORMAL
from forgeguard.train.words.models import GRAIN_CNN, RGB_GLCM_SVM
from forgeguard.train.words.pages import HANDWRITTEN, Supply
from forgeguard.train.words.word_set import Forger

# The paper pastes from the same document or another. Only the second leaves a trace in the word itself.
_CLASSES = (
    *(NORMAL, "splice", "insert", "noise", "blur"),
    *("splice+insert", "splice+noise", "splice+blur", "insert+noise", "insert+blur"),
)
_NAMES = [name.replace("splice", "paste") for name in _CLASSES]
_FORGER = Forger(_CLASSES, per_page=40)
_MODELS = {"RGB GLCM and SVM": RGB_GLCM_SVM, "Grain CNN": GRAIN_CNN}


def run(setting: Setting) -> list[Table]:
    pages = setting.scaled(50, 2)
    kinds = {
        "printed": (Supply(pages, setting.seed, LANGUAGES, dpi=200, one_scanner=True, own=setting.own), "0.931"),
        "handwritten": (Supply(pages, setting.seed, (HANDWRITTEN,), dpi=200, one_scanner=True), "0.958"),
    }
    rows: list[list[Cell]] = []
    matrices = []
    for kind, (supply, paper) in kinds.items():
        words = setting.words(supply, _FORGER)
        folds = setting.cross_validation(words, np.array([_CLASSES.index(edit) for edit in words.edits]))
        for title, model in setting.track(_MODELS.items(), "Training", len(_MODELS), "models"):
            scores = folds.scores(folds.answers(Trial(model, setting.scaled(400, 2))))
            own_paper = paper if model is RGB_GLCM_SVM else None
            rows.append([f"{title}, {kind}", len(words), figure(scores.accuracy), figure(scores.f1), own_paper])
            matrices.append(_confusion(f"{model.name}-{kind}", f"{title}, {kind}", scores))
    method = (
        f"Words of one simulated scanner at 200 dpi, in ten equal classes; {folds.fold.max() + 1} folds. Of two "
        "operations, each takes half of the word."
    )
    headings = ("Model", "Words", "Accuracy", "F1", "Paper's accuracy")
    return [Table("accuracy", "Ten classes", method, headings, rows, headings[2:4]), *matrices]


def _confusion(name: str, title: str, scores: Scores) -> Table:
    per_cent = np.round(100 * scores.confusion[0]).astype(int).tolist()
    rows = [[truth, *row] for truth, row in zip(_NAMES, per_cent, strict=True)]
    return Table(name, title, "What each class was taken for, in per cent.", ("True class", *_NAMES), rows)
