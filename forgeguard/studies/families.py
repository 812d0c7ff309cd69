"""Which signals rest on a network, told from their code, so that no list needs keeping."""

import ast
from functools import cache
from pathlib import Path

import forgeguard

_ROOT = Path(forgeguard.__file__).parent.parent
_RUNNER = "forgeguard.page.networks"


def uses_network(signal: str) -> bool:
    """Whether its module imports the runner of networks, however indirectly."""
    reached, unread = set(), {f"forgeguard.signals.{signal}"}
    while unread:
        reached.add(name := unread.pop())
        unread |= _imported_by(name) - reached
    return _RUNNER in reached


@cache
def _imported_by(name: str) -> frozenset[str]:
    """Modules and the names in them. Nothing, if `name` is no module of ours."""
    stem = _ROOT.joinpath(*name.split("."))
    files = [file for file in (stem.with_suffix(".py"), stem / "__init__.py") if file.is_file()]
    return frozenset(
        imported
        for file in files
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.ImportFrom) and node.module and node.module.startswith("forgeguard.")
        for imported in (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
    )
