"""Every word judged by a model that saw nothing of its document."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
from torch import nn

from forgeguard.errors import UsageError
from forgeguard.geometry import Array
from forgeguard.train.words.bootstrap import Scores
from forgeguard.train.words.models import Model
from forgeguard.train.words.store import Store, digest
from forgeguard.train.words.trainer import Examples, Lesson, answers
from forgeguard.train.words.word_set import WordSet


@dataclass(frozen=True)
class Trial:
    model: Model
    steps: int
    trainable: Array | None = None  # which words it may learn from; all are judged
    source: WordSet | None = None  # from other documents, learnt in every fold
    mmd_weight: float = 0.0
    pretrained: bool = True
    observe: Callable[[nn.Module, Array], Array] | None = None  # further measures of each held-out word


class CrossValidation:
    def __init__(self, words: WordSet, labels: Array, folds: int, seed: int, store: Store) -> None:
        names, document = np.unique(words.documents, return_inverse=True)
        if len(names) < folds:
            raise UsageError(f"{folds} folds need as many documents with words; there are {len(names)}.")
        self.words, self.labels, self.classes = words, labels, int(labels.max()) + 1
        self.fold = np.random.default_rng(seed).permutation(len(names))[document] % folds
        self._seed, self._store = seed, store
        self._key = digest(words.pixels, words.boxes, labels, self.fold, seed)
        self._read = cache(words.read)

    def answers(self, trial: Trial) -> Array:
        """For each word its logits, and then whatever the trial observes. Finished folds are not run again."""
        setup = (
            trial.model.name,
            trial.steps,
            trial.trainable,
            trial.mmd_weight,
            trial.pretrained,
            bool(trial.observe),
        )
        key = digest(self._key, *setup, trial.source and trial.source.pixels)
        by_fold = [
            self._store.array(trial.model.name, f"{key}-{fold}", partial(self._held_out_answers, trial, fold))
            for fold in np.unique(self.fold)
        ]
        in_order = np.empty((len(self.fold), by_fold[0].shape[1]))
        in_order[np.argsort(self.fold, kind="stable")] = np.concatenate(by_fold)
        return in_order

    def scores(self, answered: Array, among: Array | slice = np.s_[:]) -> Scores:
        predicted = answered[:, : self.classes].argmax(1)
        return Scores.of(self.words.documents[among], self.labels[among], predicted[among], self.classes)

    def _held_out_answers(self, trial: Trial, fold: int) -> Array:
        inputs, held_out = self._read(trial.model.reader), self.fold == fold
        learnt = ~held_out if trial.trainable is None else ~held_out & trial.trainable
        source = Examples(trial.source.read(trial.model.reader), trial.source.forged) if trial.source else None
        examples = Examples(inputs[learnt], self.labels[learnt], self.classes)
        lesson = Lesson(examples, trial.steps, source, trial.mmd_weight, trial.pretrained)
        fitted = trial.model.fitted(lesson, self._seed + int(fold))
        observed = [trial.observe(fitted, inputs[held_out])] if trial.observe else []
        return np.hstack([answers(fitted, inputs[held_out]).numpy(), *observed])
