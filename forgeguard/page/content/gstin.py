"""The check character of an Indian GST identification number."""

import re
import string
from collections.abc import Sequence

from forgeguard.page.content.rows import Contradiction, Row, Suspect

_ALPHABET = string.digits + string.ascii_uppercase
_GSTIN = re.compile(r"\b[0-9]{2}[A-Z]{5}[0-9]{4}[A-Z][1-9A-Z]Z[0-9A-Z]\b")


def check_character(first_fourteen: str) -> str:
    """Luhn's method in base 36."""
    weighted = (_ALPHABET.index(character) * (1 + place % 2) for place, character in enumerate(first_fourteen))
    return _ALPHABET[-sum(sum(divmod(value, 36)) for value in weighted) % 36]


def gstin_contradictions(rows: Sequence[Row]) -> list[Contradiction]:
    return [
        Contradiction(
            "check character",
            f"{found[0]} is not a valid GSTIN: its check character does not fit the rest.",
            [Suspect(row.box_of(*found.span()), found[0])],
            [row],
        )
        for row in rows
        for found in _GSTIN.finditer(row.text)
        if found[0][-1] != check_character(found[0][:-1])
    ]
