"""A page turned so that its text reads left to right, however it went through the scanner."""

from forgeguard.config import Config
from forgeguard.ingest.source import SourcePage
from forgeguard.page import Page


def upright_page(source: SourcePage, config: Config) -> Page:
    return Page(source, config)
