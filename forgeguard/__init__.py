"""ForgeGuard finds forgery in insurance claim documents. `forgeguard.scan(path)` returns a typed report."""

import os
from typing import TYPE_CHECKING

# ONNX Runtime sends telemetry unless this is set before its first import.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__version__ = "0.1.0"
__all__ = ["Report", "scan"]

if TYPE_CHECKING:
    from forgeguard.pipeline import scan
    from forgeguard.results import Report


def __getattr__(name: str) -> object:
    # Imported on first use, so that `forgeguard --help` does not wait for NumPy.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from forgeguard import pipeline

    return getattr(pipeline, name)
