"""Where the shipped configs and models are."""

from pathlib import Path


def _shipped(folder: str) -> Path:
    # A wheel carries the folder inside the package; a checkout keeps it beside the package.
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


CONFIGS = _shipped("configs")
MODELS = _shipped("models")
