"""Results go to stdout; progress and messages go to stderr."""

import re
import sys

from rich.console import Console
from rich.text import Text

stdout = Console(highlight=False, markup=False, emoji=False)
stderr = Console(stderr=True, highlight=False, markup=False, emoji=False)

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def results() -> Console:
    """For printing under a progress bar. On one screen, only the bar's own console can move it out of the way."""
    return stderr if sys.stdout.isatty() and sys.stderr.isatty() else stdout


def plain(text: str, style: str = "") -> Text:
    """A file's name or words, which must not be able to steer the terminal."""
    return Text(_CONTROL.sub(lambda found: ascii(found[0])[1:-1], text), style)


def say(message: str, style: str = "") -> None:
    """One line on stderr, never wrapped, so that logs can be searched and commands copied."""
    stderr.print(plain(message, style), soft_wrap=True)
