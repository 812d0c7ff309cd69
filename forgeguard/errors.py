"""Expected failures. Each message names the cause and the remedy, and is fit to show to a user."""


class ForgeGuardError(Exception):
    exit_code = 3


class UsageError(ForgeGuardError):
    """A wrong option, config or label file, or a missing program."""

    exit_code = 2


class Unreadable(ForgeGuardError):
    """A file that cannot be opened at all."""


class NotExamined(ForgeGuardError):
    """A page, or one check on it, that could not be examined."""
