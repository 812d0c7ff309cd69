"""The entry point: finds the commands, and turns every expected failure into one line and an exit status."""

import importlib
import os
import pkgutil
import sys
from typing import Annotated

import typer

from forgeguard import __version__
from forgeguard.cli import commands
from forgeguard.errors import ForgeGuardError, described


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
    names = [module.name for module in pkgutil.iter_modules(commands.__path__) if not module.name.startswith("_")]
    for name in sorted(names, key=lambda name: name != "scan"):
        app.command(name)(importlib.import_module(f"{commands.__name__}.{name}").command)
    return app


def main() -> None:
    try:
        build_app()(prog_name="forgeguard")
    except Exception as error:
        if os.environ.get("FORGEGUARD_DEBUG"):
            raise
        from forgeguard.cli.console import say

        if isinstance(error, ForgeGuardError | OSError):
            say(f"forgeguard: {error}", "red")
        else:
            say(f"forgeguard: {described(error)}. This is a bug; FORGEGUARD_DEBUG=1 prints its traceback.", "red")
        # Never 1, which tells a script that --fail-on was reached.
        sys.exit(error.exit_code if isinstance(error, ForgeGuardError) else ForgeGuardError.exit_code)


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
