"""How names, dates, amounts and identifiers are written on Indian claims, in English and Hindi."""

import calendar
import re
from typing import Literal

Kind = Literal["name", "date", "amount", "id"]

_HINDI_MONTHS = "जनवरी फरवरी मार्च अप्रैल मई जून जुलाई अगस्त सितंबर अक्टूबर नवंबर दिसंबर"
_ENGLISH_MONTHS = "january february march april may june july august september october november december"
MONTHS = {
    spelling: number
    for names in (_ENGLISH_MONTHS, _HINDI_MONTHS)
    for number, name in enumerate(names.split(), 1)
    for spelling in (name, name[:3] if name.isascii() else name)
} | {"sept": 9, "फ़रवरी": 2, "सितम्बर": 9, "अक्तूबर": 10, "नवम्बर": 11, "दिसम्बर": 12}

# In these patterns \d also matches Devanagari digits, and int() reads them.
MONTH = "|".join(sorted(MONTHS, key=len, reverse=True))
CURRENCY = r"₹|rs\.?|inr|रु\.?|रू\.?|रुपये|रुपए"
NUMBER = r"\d+(?:,\d+)*(?:\.\d+)?(?:/-)?"
AMOUNT = rf"(?:{CURRENCY})\s?{NUMBER}|\d+(?:,\d{{2,}})+(?:\.\d+)?(?:/-)?|\d+\.\d\d(?:/-)?|\d+/-"
DATE = rf"\d{{1,2}}([/.-])(?:\d{{1,2}}|{MONTH})\1(?:\d{{4}}|\d\d)|\d{{4}}-\d\d-\d\d"
IDENTIFIER = r"(?=(?:\D*\d){4})(?:[a-z]{1,8}[/-]?\d[a-z\d/-]*|(?:[a-z\d]+[/-]){2,}[a-z\d]+|\d{8,})"

_WRITTEN_DATES = (
    rf"(?P<day>\d{{1,2}})(?:st|nd|rd|th)?[/.\s-]+(?P<month>\d{{1,2}}|{MONTH})[/.,\s-]+(?P<year>\d{{4}}|\d\d)",
    r"(?P<year>\d{4})[/.-](?P<month>\d\d?)[/.-](?P<day>\d\d?)",
    rf"(?P<month>{MONTH})\.?\s(?P<day>\d{{1,2}}),?\s(?P<year>\d{{4}})",
)


def kind_of(text: str) -> Kind | None:
    """What one value is, judged by its spelling alone; None if it has neither letters nor digits."""
    text = text.strip(" :;,()")
    if date_parts(text):
        return "date"
    if re.fullmatch(rf"{AMOUNT}|\d{{1,7}}(?:\.\d+)?|{NUMBER}\s?(?:{CURRENCY})", text, re.IGNORECASE):
        return "amount"
    digits, letters = sum(map(str.isdigit, text)), sum(map(str.isalpha, text))
    if digits >= 3 or digits >= letters > 0 or digits > letters:
        return "id"
    return "name" if letters else None


def date_parts(text: str) -> tuple[int, int, int] | None:
    """Year, month and day as written (day first), whether or not such a day exists."""
    for pattern in _WRITTEN_DATES:
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            month, year = found["month"].lower(), int(found["year"])
            return year + 2000 * (len(found["year"]) == 2), MONTHS.get(month) or _number(month), int(found["day"])
    return None


def is_real_day(year: int, month: int, day: int) -> bool:
    return 1 <= year <= 9999 and 1 <= month <= 12 and 1 <= day <= calendar.monthrange(year, month)[1]


def _number(text: str) -> int:
    return int(text) if text.isdecimal() else 0
