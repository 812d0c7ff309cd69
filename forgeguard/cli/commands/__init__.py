"""One module for each command, with a function `command`. It imports what is heavy only when it runs."""

import importlib
import pkgutil
from typing import Annotated

import typer

from forgeguard import __version__


def build_app() -> typer.Typer:
    app = typer.Typer(
        name="forgeguard",
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,  # plain help is printed in a third of the time
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    app.callback()(_root)
    names = [module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_")]
    for name in sorted(names, key=lambda name: name != "scan"):
        command = importlib.import_module(f"{__name__}.{name}").command
        app.command(name, short_help=(command.__doc__ or "").partition("\n")[0])(command)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        print(f"forgeguard {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
    ] = False,
) -> None:
    """Find forgery in insurance claim documents: where a page was changed, in which of nine ways, and why."""
