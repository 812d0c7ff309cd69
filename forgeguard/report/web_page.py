"""One self-contained web page from a template, its styles and its scripts."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import jinja2

_TEMPLATES = Path(__file__).with_name("templates")
_ENVIRONMENT = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_TEMPLATES),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    auto_reload=False,
)


def web_page(name: str, scripts: Sequence[str], values: Mapping[str, object]) -> bytes:
    """The page's policy lets only its own script run and nothing load from the network, whatever a claim holds."""
    script = "".join(map(_text, scripts))
    shell = {
        "style": _text("base.css") + _text(f"{name}.css"),
        "script": script,
        "script_hash": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    }
    return _ENVIRONMENT.get_template(f"{name}.html").render({**values, **shell}).encode(errors="replace")


@cache
def _text(name: str) -> str:
    return (_TEMPLATES / name).read_text(encoding="utf-8")
