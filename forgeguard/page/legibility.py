"""Whether a page holds enough detail to be judged."""

from forgeguard.page import Page


def check_legible(page: Page) -> None:
    """Raises `NotExamined`."""
