"""The amount in words against the figure: English with lakh and crore, Hindi, and Korean."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from forgeguard.page.content.rows import MONEY_SIGN, Contradiction, Figure, Row
from forgeguard.page.content.totals import is_total

_ENGLISH = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_ENGLISH_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_HINDI = """शून्य एक दो तीन चार पांच छह सात आठ नौ दस ग्यारह बारह तेरह चौदह पंद्रह सोलह सत्रह अठारह उन्नीस
    बीस इक्कीस बाईस तेईस चौबीस पच्चीस छब्बीस सत्ताईस अट्ठाईस उनतीस तीस इकतीस बत्तीस तैंतीस चौंतीस पैंतीस छत्तीस सैंतीस
    अड़तीस उनतालीस चालीस इकतालीस बयालीस तैंतालीस चौवालीस पैंतालीस छियालीस सैंतालीस अड़तालीस उनचास पचास इक्यावन बावन
    तिरपन चौवन पचपन छप्पन सत्तावन अट्ठावन उनसठ साठ इकसठ बासठ तिरसठ चौंसठ पैंसठ छियासठ सड़सठ अड़सठ उनहत्तर सत्तर
    इकहत्तर बहत्तर तिहत्तर चौहत्तर पचहत्तर छिहत्तर सतहत्तर अठहत्तर उन्यासी अस्सी इक्यासी बयासी तिरासी चौरासी पचासी
    छियासी सत्तासी अट्ठासी नवासी नब्बे इक्यानवे बानवे तिरानवे चौरानवे पंचानवे छियानवे सत्तानवे अट्ठानवे निन्यानवे"""
_SCALES = {
    10: "십",
    100: "hundred सौ 백",
    1000: "thousand हजार 천",
    10**4: "만",
    10**5: "lakh lakhs lac lacs लाख",
    10**6: "million",
    10**7: "crore crores करोड़",
    10**8: "억",
}


def _tokens(text: str) -> list[str]:
    # The nukta and the two nasal signs are written or left out freely.
    return re.findall(r"[a-z]+|[\u0900-\u0963]+|\d+", text.lower().replace("\u093c", "").replace("\u0901", "\u0902"))


_UNITS = {
    **{
        word: value
        for words in (_ENGLISH.split(), _tokens(_HINDI), "영일이삼사오육칠팔구")
        for value, word in enumerate(words)
    },
    **{word: 10 * value for value, word in enumerate(_ENGLISH_TENS.split(), 2)},
    "fourty": 40,
}
_SCALE = {word.replace("\u093c", ""): value for value, words in _SCALES.items() for word in words.split()}
_RUPEES = {"rupees", "rupee", "rs", "inr", "रुपये", "रुपए", "रूपये"}
_PAISE = {"paise", "paisa", "पैसे"}
_ONLY = {"only", "मात्र", "केवल"}
_KNOWN = _UNITS.keys() | _SCALE.keys() | _RUPEES | _PAISE | _ONLY | {"and", "और"}
_LABEL = r"in words|sum of|शब्दों में"
_KOREAN = r"금\s*([일이삼사오육칠팔구십백천만억 ]+)원"
_NEAR = 3  # rows between the words and their figure, where no label says what the words are


def spelled_contradictions(rows: Sequence[Row]) -> list[Contradiction]:
    found = []
    figures = [figure.value for row in rows for figure in row.figures]
    for index, value in _spelled_amounts(rows):
        if any(abs(figure - value) < 1 for figure in figures):
            continue
        labelled = any(row.says(_LABEL) for row in rows[max(index - 2, 0) : index + 1])
        near = sorted(range(len(rows)), key=lambda at: (abs(at - index), at))[: None if labelled else 2 * _NEAR + 1]
        if stated := next(((rows[at], figure) for at in near if (figure := _stated_amount(rows[at]))), None):
            row, figure = stated
            seen = f"The amount in words is {figure.written(value)}, but the figure says {figure.word.text}."
            found.append(Contradiction("amount in words", seen, [figure.suspected(value)], [rows[index], row]))
    return found


def _stated_amount(row: Row) -> Figure | None:
    marked = row.says(rf"(?<![a-z])(?:{MONEY_SIGN})\s?\d|\d/-") and len(row.figures) == 1
    return row.figures[-1] if row.figures and not row.figures[-1].percent and (is_total(row) or marked) else None


def _spelled_amounts(rows: Sequence[Row]) -> Iterator[tuple[int, float]]:
    """Only those read from end to end: a misspelt word, or another column's text, would cut one short."""
    tokens = [(index, token) for index, row in enumerate(rows) for token in _tokens(row.text)]
    before = ""
    for known, group in groupby(tokens, key=lambda token: token[1] in _KNOWN):
        indices, run = zip(*group, strict=True)
        if known and not _ONLY.isdisjoint(run):
            run = run[: min(run.index(word) for word in _ONLY if word in run)]
            opened = before in ("words", "of", "में", "indian") or (run and run[0] in _RUPEES)
            if opened and not (_RUPEES.isdisjoint(run) and before != "words") and (value := _rupees(run)):
                yield indices[0], value
        before = run[-1] if run else ""
    for index, row in enumerate(rows):
        if spelled := re.search(_KOREAN, row.text):
            yield index, _number(spelled[1])


def _rupees(run: Sequence[str]) -> float:
    """0 where no rupees are spelled."""
    if _PAISE.isdisjoint(run):
        return _number(run)
    # The paise are what follows the last joining word that has a number after it.
    last = max(index for index, word in enumerate(run) if word in _UNITS or index == 0)
    joints = [index for index, word in enumerate(run[:last]) if word in {"and", "और"} | _RUPEES | _PAISE]
    rupees = _number(run[: joints[-1]]) if joints else 0
    return rupees and rupees + _number(run[joints[-1] :]) / 100


def _number(words: Sequence[str]) -> int:
    parts: list[int] = []
    for word in words:
        if scale := _SCALE.get(word):
            parts = [part for part in parts if part >= scale] + [(sum(p for p in parts if p < scale) or 1) * scale]
        elif word in _UNITS:
            parts.append(_UNITS[word])
    return sum(parts)
