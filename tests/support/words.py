"""Small pages and word sets for the word models. Import it only once torch is known to be there."""

from functools import cache

import numpy as np

from forgeguard.train.words.pages import Supply
from forgeguard.train.words.word_set import Forger


@cache
def sources():
    return list(Supply(4, seed=0, kind="prescription", dpi=110, one_scanner=True))


@cache
def noisy_words():
    """A task that any working model learns at once."""
    return Forger(("normal", "noise"), per_page=40).cut_words(sources(), np.random.default_rng(0))
