"""Files that are whole or absent, whenever the process is killed."""

import os
from pathlib import Path

PARTIAL = ".*.forgeguard-part"  # matches what a killed write leaves behind


def write_atomically(path: Path, content: bytes) -> None:
    partial = path.with_name(PARTIAL.replace("*", f"{path.name}.{os.getpid()}"))
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
