"""Forgeries of all nine categories, as people make them in an image editor."""

from collections.abc import Callable

from numpy.random import Generator

from forgeguard.results import Category
from forgeguard.synth.edits.insertion import insert
from forgeguard.synth.edits.sheet import Forgery, Materials, Sheet
from forgeguard.synth.edits.spacing import respace
from forgeguard.synth.edits.whole_page import generate_page, redacted, remove_watermark, splice, watermarked
from forgeguard.synth.edits.words import copy_paste, erase, overwrite, regenerate_field

__all__ = ["Forgery", "Materials", "Sheet", "forge", "redacted", "watermarked"]

_EDITS: dict[Category, Callable[[Sheet, Generator, Materials], Forgery | None]] = {
    Category.T1: copy_paste,
    Category.T2: overwrite,
    Category.T3: insert,
    Category.T4: erase,
    Category.T5: splice,
    Category.T6: remove_watermark,
    Category.T7: respace,
    Category.T8: generate_page,
    Category.T9: regenerate_field,
}


def forge(sheet: Sheet, category: Category, rng: Generator, materials: Materials, tries: int = 30) -> Forgery | None:
    """One edit on a copy of the sheet, or None if it has no room for one or the materials lack what it needs."""
    for _ in range(tries):
        if forgery := _EDITS[category](sheet, rng, materials):
            return forgery
    return None
