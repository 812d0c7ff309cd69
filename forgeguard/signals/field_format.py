"""Fields that cannot be right. The score is 1 for a field that breaks a rule, and 0 otherwise."""

import datetime
import re

from forgeguard.page import Page
from forgeguard.page.fields import Field, fields
from forgeguard.page.origin import ANY_ORIGIN
from forgeguard.page.values import date_parts, is_real_day
from forgeguard.signals import Regions
from forgeguard.signals._fields import field_region

APPLIES_TO = ANY_ORIGIN

_LARGEST_AMOUNT = 10_000_000  # a crore
_GROUPED = r"\d+|\d{1,2}(?:,\d\d)*,\d{3}|\d{1,3}(?:,\d{3})+"
_BIRTH = r"birth|\bd\.?o\.?b|born|जन्म"


def measure(page: Page) -> Regions:
    flaws = [(field, flaw(field, page.config.earliest_date)) for field in page.view(fields)]
    return Regions([field_region(field, bool(remark), remark or "is well formed") for field, remark in flaws])


def flaw(field: Field, earliest: datetime.date | None) -> str | None:
    text = field.text.rstrip(".")
    if field.kind == "date" and (parts := date_parts(text)):
        if not is_real_day(*parts):
            return "is not in the calendar"
        if earliest and datetime.date(*parts) < earliest and not re.search(_BIRTH, field.label, re.IGNORECASE):
            return f"is before the scheme began on {earliest}"
    if field.kind == "amount" and (rupees := re.search(r"\d[\d,]*", text)):
        if not re.fullmatch(_GROUPED, rupees[0]):
            return "has its commas in the wrong places"
        if float(rupees[0].replace(",", "")) > _LARGEST_AMOUNT:
            return "is more than a crore"
    if field.kind == "id" and (re.search(r"[/-]{2}|[/-]$", text) or re.fullmatch(r"\D*(\d)\1{5,}", text)):
        return "is malformed"
    return None
