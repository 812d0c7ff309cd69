"""What a study is asked for, and the costly things that several studies need."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np

from forgeguard.batch.local import LocalPool
from forgeguard.config import Config
from forgeguard.evaluate.labels import Label
from forgeguard.evaluate.surveys import Case, survey_set
from forgeguard.geometry import Array
from forgeguard.pipeline import Scanner
from forgeguard.synth.originals import UserPage
from forgeguard.train.plan import Tracker
from forgeguard.train.words.cross_validation import CrossValidation
from forgeguard.train.words.pages import Source, Supply
from forgeguard.train.words.store import Store, digest
from forgeguard.train.words.word_set import Forger, WordSet

Size = Literal["tiny", "standard", "large"]

_GROWTH: dict[Size, int] = {"standard": 1, "large": 5}


@dataclass(frozen=True)
class Setting:
    out: Path
    size: Size
    seed: int
    config: Config  # of the scanner that is compared
    track: Tracker
    own: tuple[UserPage, ...] = ()  # genuine pages of the user's
    dataset: Path | None = None
    jobs: int | None = None

    @property
    def store(self) -> Store:
        return Store(self.out / "cache")

    @property
    def is_tiny(self) -> bool:
        """Only shows that a study runs: it downloads nothing, and its figures mean nothing."""
        return self.size == "tiny"

    def scaled(self, standard: int, tiny: int) -> int:
        """A number of pages or steps."""
        return tiny if self.is_tiny else standard * _GROWTH[self.size]

    def pages(self, supply: Supply) -> Iterator[Source]:
        return self.track(supply, "Forging", len(supply), "pages")

    def words(self, supply: Supply, forger: Forger) -> WordSet:
        def make() -> dict[str, Array]:
            return forger.cut_words(self.pages(supply), np.random.default_rng(self.seed)).columns

        return WordSet(**self.store.arrays("words", digest(supply, forger, self.seed), make))

    def cross_validation(self, words: WordSet, labels: Array, folds: int = 5) -> CrossValidation:
        return CrossValidation(words, labels, 2 if self.is_tiny else folds, self.seed, self.store)

    def surveyed(self, config: Config, labels: Sequence[Label]) -> list[Case]:
        """In the labels' order. Each file's signals are kept, under the models' hashes and the config."""
        with LocalPool(self.jobs) as pool:
            surveying = survey_set(pool, Scanner.checked(config), labels, self.store.folder / "signals")
            cases = {case.label.name: case for case in self.track(surveying, "Scanning", len(labels), "files")}
        return [cases[label.name] for label in labels]
