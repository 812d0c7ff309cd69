"""The entry point. It turns every expected failure into one line and an exit status."""

import atexit
import gc
import os
import sys
from contextlib import ExitStack

from forgeguard.errors import ForgeGuardError, described


def main() -> None:
    atexit.register(gc.freeze)  # or Python would spend its last moments collecting what the system is about to free
    try:
        with ExitStack() as stack:
            if sys.argv[1:2] == ["scan"] and not {"-h", "--help", "--scheduler"} & set(sys.argv):
                from forgeguard.batch.local import head_start

                stack.enter_context(head_start())  # before Typer, which is a third of this process's imports
            from forgeguard.cli.commands import build_app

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
