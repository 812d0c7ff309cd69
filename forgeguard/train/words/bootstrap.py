"""Scores of a set as it is (row 0) and of its resamples by source document; `metrics.figure` makes them an interval.

Sets of the same documents get the same resamples, so the difference of two scores is a paired one.
"""

from dataclasses import dataclass

import numpy as np

from forgeguard.geometry import Array

_RESAMPLES = 1000


@dataclass(frozen=True)
class Scores:
    """Each class counts the same, however rare: of two classes, guessing scores 0.5 at best on both measures."""

    confusion: Array  # (resamples, true class, predicted class), as shares of the true class

    @classmethod
    def of(cls, documents: Array, labels: Array, predicted: Array, classes: int = 2) -> "Scores":
        counts = totals(documents, np.eye(classes**2)[labels * classes + predicted]).reshape(-1, classes, classes)
        return cls(counts / np.maximum(counts.sum(2, keepdims=True), 1))

    @property
    def accuracy(self) -> Array:
        return self.confusion.diagonal(axis1=1, axis2=2).mean(1)

    @property
    def f1(self) -> Array:
        return (2 * self.confusion.diagonal(axis1=1, axis2=2) / (1 + self.confusion.sum(1))).mean(1)


def totals(documents: Array, values: Array) -> Array:
    """The sums of (count, measures) values."""
    names, document = np.unique(documents, return_inverse=True)
    by_document = np.zeros((len(names), values.shape[1]))
    np.add.at(by_document, document, values)
    drawn = np.random.default_rng(0).multinomial(len(names), np.full(len(names), 1 / len(names)), _RESAMPLES)
    return np.vstack([np.ones(len(names)), drawn]) @ by_document


def means(documents: Array, values: Array) -> Array:
    """Of each measure, where it is not NaN. Shaped (measures, resamples)."""
    counts = totals(documents, np.isfinite(values))
    return (totals(documents, np.nan_to_num(values)) / np.where(counts > 0, counts, np.nan)).T
