"""Which files are documents. Content decides the format, since senders rename files freely."""

import re
from pathlib import Path

HEAD_BYTES = 1024
ASK_AGAIN = "Ask the sender to send it again."

_SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "WEBP": rb"RIFF....WEBP",
    "BMP": rb"BM.{12}[\x0c-\x7c]\0\0\0",
    "GIF": rb"GIF8[79]a",
    "AVIF": rb"....ftypavi[fs]",
    "HEIF": rb"....ftyp(hei[cxms]|hev[cx]|m[is]f1)",
    "JPEG2000": rb"\0\0\0\x0cjP  ",
    # Viewers accept a preamble before the header, but an archive that holds a PDF is not one.
    "PDF": rb"(?!PK\x03\x04).*%PDF-\d",
}
_EXTENSIONS = re.compile(r"\.(pdf|jpe?g|jfif|png|tiff?|webp|bmp|gif|avif|hei[cf]|jp2)", re.IGNORECASE)


def format_of(head: bytes) -> str | None:
    return next((name for name, sign in _SIGNATURES.items() if re.match(sign, head[:HEAD_BYTES], re.DOTALL)), None)


def is_document(path: Path) -> bool:
    """By name or by content. A broken `claim.pdf` counts, so that it is reported and not lost."""
    if path.name.startswith("._"):  # macOS keeps a file's attributes in such a twin
        return False
    if _EXTENSIONS.fullmatch(path.suffix):
        return True
    if not path.is_file():
        return False
    try:
        with path.open("rb") as stream:
            return format_of(stream.read(HEAD_BYTES)) is not None
    except OSError:
        return True
