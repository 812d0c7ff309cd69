"""What one document says: its labels, and made-up names, dates, numbers and sentences in its own formats."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import yaml

from forgeguard.synth.chance import Rng, between, pick, pick_some
from forgeguard.synth.documents.amounts import with_lakhs

FieldType = Literal["name", "date", "amount", "id"]

_DATE_FORMATS = {
    "en": ("%d/%m/%Y", "%d-%m-%Y", "%d-%b-%Y", "%d %B %Y", "%d.%m.%Y", "%d/%m/%y", "%Y-%m-%d"),
    "hi": ("%d/%m/%Y", "%d-%m-%Y", "%d.%m.%Y"),
    "ko": ("%Y-%m-%d", "%Y.%m.%d", "%Y년 %m월 %d일"),
}


@dataclass(frozen=True)
class Value:
    """Text that a forger would want to change."""

    text: str
    type: FieldType


Text = str | Value


def plain(text: Text) -> str:
    return text if isinstance(text, str) else text.text


@cache
def _phrases(language: str) -> dict[str, list[str]]:
    listed = yaml.safe_load((Path(__file__).parent / "phrases" / f"{language}.yaml").read_bytes())
    return {key: alternatives.split("|") for key, alternatives in listed.items()}


class Wording:
    def __init__(self, rng: Rng, language: str, careless: bool = False) -> None:
        """A `careless` document gets its sums wrong, as image generators do."""
        self.rng, self.language, self.careless = rng, language, careless
        self.phrases = _phrases(language)
        self._day = datetime.date(2019, 1, 1) + datetime.timedelta(between(rng, 20, 2500))
        self._date_format = pick(rng, _DATE_FORMATS[language])
        self._currency = self.say("currency")
        self._paise = "" if language == "ko" else pick(rng, (".00", ".00", ""))
        groupings: tuple[Callable[[int], str], ...] = (with_lakhs, with_lakhs, str)
        self._grouped = "{:,}".format if language == "ko" else pick(rng, groupings)

    def say(self, key: str) -> str:
        return pick(self.rng, self.phrases[key])

    def some(self, key: str, count: int) -> list[str]:
        return pick_some(self.rng, self.phrases[key], count)

    def sentences(self, key: str, low: int, high: int) -> str:
        chosen = self.some(key, between(self.rng, low, high))
        return " ".join(text.format(n=between(self.rng, 2, 9), nn=between(self.rng, 68, 99)) for text in chosen)

    def person(self) -> Value:
        return Value(self.say("person").format(given=self.say("given"), family=self.say("family")), "name")

    def doctor(self) -> Value:
        return Value(self.say("doctor_name").format(person=self.person().text), "name")

    def address(self) -> str:
        code = self.digits(5 if self.language == "ko" else 6)
        return self.say("address").format(
            number=self.digits(2), street=self.say("street"), city=self.say("city"), code=code
        )

    def date(self, days_before: int = 0) -> Value:
        return Value((self._day - datetime.timedelta(days_before)).strftime(self._date_format), "date")

    def digits(self, count: int) -> str:
        return str(between(self.rng, 10 ** (count - 1), 10**count - 1))

    def identifier(self) -> Value:
        letters = "".join(pick(self.rng, "ABCDHKLMNPRSTU") for _ in range(between(self.rng, 2, 3)))
        number = self.digits(between(self.rng, 5, 8))
        forms = (number, letters + number, f"{letters}-{number}", f"{letters}/{self._day.year}/{number[:5]}")
        return Value(pick(self.rng, forms), "id")

    def money(self, amount: int, with_currency: bool = False) -> Value:
        figures = self._grouped(amount) + self._paise
        return Value(self._currency.format(figures) if with_currency else figures, "amount")

    def worked_out(self, right: int) -> int:
        """The result of a sum as the document states it."""
        return right + between(self.rng, 1, right // 3 + 9) if self.careless else right


def garble(rng: Rng, text: str, rate: float) -> str:
    """Misspell as image generators do: letters doubled, dropped or swapped for others of the same text."""
    letters = [letter for letter in text if letter.isalpha()]
    slips = (
        pick(rng, (letter * 2, "", pick(rng, letters), pick(rng, letters)))
        if letter.isalpha() and rng.random() < rate
        else letter
        for letter in text
    )
    return "".join(slips).strip() or text
