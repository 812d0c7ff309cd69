"""A scanned PDF that no scanner signed. The score counts: no maker named, identical dates, placeholder values."""

import re

from forgeguard.page import Page
from forgeguard.page.origin import CAPTURED
from forgeguard.signals import Need, Region, Regions

APPLIES_TO = CAPTURED
NEEDS = Need.PDF

_SCANNERS = "scan|canon|epson|fujitsu|pfu|ricoh|xerox|brother|kyocera|konica|sharp|lexmark|kodak|\\bhp\\b"
_PLACEHOLDERS = {"", "untitled", "unknown", "anonymous", "user", "admin", "document", "none"}


def measure(page: Page) -> Regions:
    metadata = page.source.file.metadata
    makers = [metadata.get(key, "").strip().lower() for key in ("producer", "creator", "make", "model")]
    signs = {
        "names no scanner": not re.search(_SCANNERS, " ".join(makers)),
        "has the same creation and modification date": metadata.get("created") == metadata.get("modified"),
        "holds only placeholders": _PLACEHOLDERS.issuperset(makers),
    }
    found = [sign for sign, present in signs.items() if present]
    return Regions([Region(None, len(found), f"The file's metadata {' and '.join(found)}.")] if found else [])
