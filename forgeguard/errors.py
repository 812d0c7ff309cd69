"""Expected failures. Each message names the cause and the remedy, and is fit to show to a user."""

import traceback
from pathlib import Path


class ForgeGuardError(Exception):
    exit_code = 3


class UsageError(ForgeGuardError):
    """A wrong option, config or label file, or a missing program."""

    exit_code = 2


class Unreadable(ForgeGuardError):
    """A file that cannot be opened at all."""


class NotExamined(ForgeGuardError):
    """A page, or one check on it, that could not be examined."""


class CannotWrite(ForgeGuardError):
    """The output folder is full or closed to us. A batch stops, and can be resumed."""


def described(error: BaseException) -> str:
    """An unexpected exception in one line, with the place that a bug report needs."""
    if isinstance(error, MemoryError):
        return "the machine ran out of memory. Scan it again with fewer --jobs."
    places = [f" ({Path(frame.filename).name}:{frame.lineno})" for frame in traceback.extract_tb(error.__traceback__)]
    return f"{type(error).__name__}: {' '.join(str(error).split())[:300]}{''.join(places[-1:])}"
