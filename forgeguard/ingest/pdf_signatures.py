"""A PDF's digital signatures: who signed which bytes, and whether those bytes are still the same.

Only the digest and the signature's own mathematics are checked. No chain of trust is built, so nothing is fetched.
"""

from __future__ import annotations

import io
import logging
import re
import warnings
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from forgeguard.errors import NotExamined
from forgeguard.ingest.once import once_per_file
from forgeguard.ingest.source import SourceFile

if TYPE_CHECKING:
    from pyhanko.pdf_utils.generic import DictionaryObject
    from pyhanko.pdf_utils.reader import PdfFileReader

# broken: the signed bytes were changed where they lie. rewritten: a program laid the whole file out afresh.
State = Literal["intact", "broken", "rewritten", "unchecked"]
_DETACHED = ("/adbe.pkcs7.detached", "/ETSI.CAdES.detached")

logging.getLogger("pyhanko").addHandler(logging.NullHandler())  # or its remarks on a file would reach stderr


@dataclass(frozen=True)
class Signature:
    signer: str | None  # as the certificate claims
    end: int  # the length of the file that was signed
    state: State


@once_per_file
def signatures(file: SourceFile) -> list[Signature]:
    """Earliest first. Timestamps are left out: they vouch for a time, and not for the content."""
    if b"/ByteRange" not in file.data:
        return []
    with warnings.catch_warnings(action="ignore"):  # of ciphers that its dependencies have deprecated
        from pyhanko.pdf_utils.reader import PdfFileReader
        from pyhanko.sign.fields import enumerate_sig_fields

    try:
        reader = PdfFileReader(io.BytesIO(file.data), strict=False)
        if reader.encrypted:
            reader.decrypt(file.password or "")
        found = [
            _signature(reader, name, field.get_object(), file.data)
            for name, value, field in enumerate_sig_fields(reader, filled_status=True)
            if value.get_object().get("/SubFilter") != "/ETSI.RFC3161"
        ]
    except Exception as error:  # pyHanko lets its parsers' errors through, and they are of many types
        raise NotExamined(f"the PDF's digital signature could not be read: {error}") from None
    return sorted(found, key=lambda signature: signature.end)


def _signature(reader: PdfFileReader, name: str, field: DictionaryObject, data: bytes) -> Signature:
    from pyhanko.sign.validation import EmbeddedPdfSignature
    from pyhanko.sign.validation.generic_cms import validate_sig_integrity

    _, gap_start, gap_end, rest = map(int, field["/V"]["/ByteRange"])
    end = gap_end + rest
    # The signed ranges leave a gap for the signature itself, which is found there unless the bytes have moved.
    if end > len(data) or not re.fullmatch(rb"<[0-9A-Fa-f\s]+>", data[gap_start:gap_end]):
        return Signature(None, end, "rewritten")
    if field["/V"].get("/SubFilter") not in _DETACHED:
        return Signature(None, end, "unchecked")
    embedded = EmbeddedPdfSignature(reader, field, name)
    subject = embedded.signer_cert.subject
    holds = validate_sig_integrity(embedded.signer_info, embedded.signer_cert, "data", embedded.compute_digest())
    return Signature(
        str(subject.native.get("common_name", subject.human_friendly)), end, "intact" if all(holds) else "broken"
    )
