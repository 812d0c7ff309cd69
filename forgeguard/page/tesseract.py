"""The Tesseract program. Pictures go to it through a pipe, so no page is ever written to a temporary file."""

import os
import shutil
import subprocess
import sys
from functools import cache

from forgeguard.errors import NotExamined, UsageError


def require_tesseract(lang: str) -> None:
    """Raise a UsageError that names the install command unless Tesseract has every language in `eng+hin`."""
    wanted = lang.split("+")
    if (program := shutil.which("tesseract")) is None:
        raise UsageError(f"Tesseract is not installed. Install it with: {install_command(wanted)}")
    if missing := [name for name in wanted if name not in _languages(program)]:
        raise UsageError(
            f"Tesseract has no language {', '.join(map(repr, missing))} (it has {', '.join(_languages(program))}). "
            f"Install it with: {install_command(missing)}"
        )


def install_command(languages: list[str]) -> str:
    if sys.platform == "darwin":
        return "brew install tesseract tesseract-lang"
    if sys.platform == "win32":
        return "winget install UB-Mannheim.TesseractOCR"
    packages = (f"tesseract-ocr-{name.replace('_', '-')}" for name in languages if name)
    return f"sudo apt-get install tesseract-ocr {' '.join(packages)}"


def recognise(picture: bytes, lang: str, segmentation: int, seconds: float) -> str:
    """Tesseract's TSV for an image file's bytes."""
    options = ["-l", lang, "--psm", str(segmentation), "--dpi", "300", "-c", "tessedit_create_tsv=1"]
    return _run(["tesseract", "stdin", "stdout", *options], picture, seconds)


@cache
def _languages(program: str) -> list[str]:
    try:
        return _run([program, "--list-langs"], b"", 60).splitlines()[1:]
    except NotExamined as problem:
        raise UsageError(f"{problem}. Install it again with: {install_command(['eng'])}") from None


def _run(command: list[str], data: bytes, seconds: float) -> str:
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}  # its threads only fight the other workers
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=seconds, env=environment, check=False)
    except subprocess.TimeoutExpired:
        raise NotExamined(f"Tesseract did not finish within {seconds:g} s") from None
    except OSError as error:
        raise NotExamined(f"Tesseract could not be started: {error.strerror}") from None
    if done.returncode:
        last_words = done.stderr.decode(errors="replace").strip().splitlines()[-1:]
        raise NotExamined(": ".join([f"Tesseract failed with status {done.returncode}", *last_words]))
    return done.stdout.decode(errors="replace")
