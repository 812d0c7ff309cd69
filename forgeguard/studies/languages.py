"""Does a detector carry over to another script? After "Visual Complexity in Korean Documents"."""

from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np

from forgeguard.evaluate.metrics import Resampled, figure
from forgeguard.geometry import Array
from forgeguard.results import Category
from forgeguard.studies.complexity import MEASURES, pair_measures
from forgeguard.studies.forged_pages import Edits, forged_pages
from forgeguard.studies.setting import Setting
from forgeguard.studies.tables import Cell, Table
from forgeguard.synth.chance import Rng
from forgeguard.train.words import models
from forgeguard.train.words.bootstrap import means
from forgeguard.train.words.cross_validation import Trial
from forgeguard.train.words.edits import Editor
from forgeguard.train.words.pages import Source, Supply
from forgeguard.train.words.store import digest
from forgeguard.train.words.word_set import Forger, WordSet, some_words

_LANGUAGES = {"en": "English", "ko": "Korean", "hi": "Hindi"}
_FORGER = Forger(("copy", "insert"), per_page=24, paired=True)
_EDITS_ON_A_PAGE = 4
_INK_BINS = {"under 250": (0, 250), "250 to 499": (250, 500), "500 or more": (500, np.inf)}
_MODELS = {  # and the paper's F1 on English and on Korean, by the language of training
    "Feature CNN": (models.FEATURE_CNN, {"en": "0.65, 0.58", "ko": "0.34, 0.67"}),
    "GLCM-SVM": (models.GLCM_SVM, {"en": "0.74, 0.58", "ko": "0.33, 0.70"}),
    "CAE-SVM": (models.cae_svm(edges=False), {"en": "0.82, 0.53", "ko": "0.56, 0.68"}),
}


def run(setting: Setting) -> list[Table]:
    supply = Supply(setting.scaled(40, 2), setting.seed, kind="transcript", held_out=True)
    supply = replace(supply, dpi=100) if setting.is_tiny else supply
    supplies = {code: replace(supply, scripts=(code,)) for code in _LANGUAGES}
    sets = {code: setting.words(own, _FORGER) for code, own in supplies.items()}
    return [_complexity(sets, setting), _transfer(sets, setting), _scanner(supplies, setting)]


def _complexity(sets: dict[str, WordSet], setting: Setting) -> Table:
    measured = {
        code: setting.store.array("complexity", digest(words.pixels), partial(pair_measures, words))
        for code, words in sets.items()
    }
    rows: list[list[Cell]] = []
    for (span, (least, most)), (code, values) in product(_INK_BINS.items(), measured.items()):
        if (among := (least <= values[:, 0]) & (values[:, 0] < most)).any():
            figures = map(figure, means(sets[code].documents[::2][among], values[among, 1:]))
            rows.append([f"{_LANGUAGES[code]}, {span}", int(among.sum()), *figures])
    method = "Means over genuine words, grouped by their pixels of ink. A change is from a word to its edited twin."
    return Table("complexity", "Complexity and texture", method, ("Words, by ink", "Count", *MEASURES), rows, MEASURES)


def _transfer(sets: dict[str, WordSet], setting: Setting) -> Table:
    words = WordSet.joined(list(sets.values()))
    language = np.repeat(list(sets), [len(own) for own in sets.values()])
    folds = setting.cross_validation(words, words.forged)
    rows: list[list[Cell]] = []
    for title, code in setting.track(product(_MODELS, sets), "Training", len(_MODELS) * len(sets), "models"):
        model, paper = _MODELS[title]
        answered = folds.answers(Trial(model, setting.scaled(400, 2), trainable=language == code))
        f1 = {tested: folds.scores(answered, language == tested).f1 for tested in sets}
        rows.append(
            [f"{title}, {_LANGUAGES[code]}", *map(figure, f1.values()), figure(_lost(f1, code)), paper.get(code)]
        )
    method = (
        f"F1 on each language's words: {len(words) // len(sets):,} of {len(set(words.documents))} transcripts, half of "
        f"them copied over or retyped; {folds.fold.max() + 1} folds. Lost is the mean fall from the home language."
    )
    headings = ("Model, trained on", *_LANGUAGES.values(), "Lost", "Paper: English, Korean")
    return Table("transfer", "Trained on one language, tested on each", method, headings, rows, headings[1:5])


def _scanner(supplies: dict[str, Supply], setting: Setting) -> Table:
    by_language = {}
    for code, supply in supplies.items():
        labels = forged_pages(setting, replace(supply, generated=1) if setting.is_tiny else supply, copied_and_retyped)
        by_language[code] = Resampled(
            [case.outcome(setting.config) for case in setting.surveyed(setting.config, labels)]
        )
    rows: list[list[Cell]] = []
    for title, column in (("Any category", -2), ("Copy-move, as T1", 0), ("Insertion, as T2", 1)):
        f1 = {code: resampled.f1[:, column] for code, resampled in by_language.items()}
        rows.append([title, *map(figure, f1.values()), figure(_lost(f1, "en"))])
    method = (
        f"F1 of boxes at IoU 0.5 on the same transcripts, whole, with {_EDITS_ON_A_PAGE} edits each: a harder task, as "
        "every other word can raise a false alarm. Lost is the mean fall from English."
    )
    headings = ("Scanner", *_LANGUAGES.values(), "Lost")
    return Table("scanner", "The scanner in each language", method, headings, rows, headings[1:])


def _lost(f1: dict[str, Array], home: str) -> Array:
    return f1[home] - np.mean([own for code, own in f1.items() if code != home], axis=0)


def copied_and_retyped(source: Source, rng: Rng) -> tuple[Array, Edits]:
    rgb, page = source.sheet.rgb.copy(), source.sheet.box
    edits: Edits = []
    for number, word in enumerate(some_words(source, _EDITS_ON_A_PAGE, rng)):
        editor = Editor(source, source.sheet, word, rng, careful=False)
        if number % 2:
            editor.insert(rgb, word)
            edits.append((Category.T2, [word]))
        else:
            edits.append((Category.T1, [word, editor.copy(rgb, word).clipped(page.w, page.h)]))
    return rgb, edits
