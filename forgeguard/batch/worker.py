"""A worker process: `python -m forgeguard.batch.worker SOCKET [MODULE...]` runs the calls that come down the socket."""

import gc
import importlib
import os
import pickle
import signal
import sys
import threading
from multiprocessing.connection import Connection

from forgeguard.batch.pool import Lost
from forgeguard.errors import ForgeGuardError, described


def serve(connection: Connection) -> None:
    while True:
        request = connection.recv_bytes()
        try:
            reply = pickle.dumps(pickle.loads(request)())
        except ForgeGuardError as error:
            reply = pickle.dumps(error)
        except Exception as error:
            reply = pickle.dumps(Lost(f"its examination failed: {described(error)}"))
        connection.send_bytes(reply)


def _preload(modules: list[str], connection: Connection) -> None:
    """For as long as there is nothing else to do."""
    gc.disable()  # imports leave no garbage, and looking for it is a tenth of their time
    for module in modules:
        if not connection.poll():
            importlib.import_module(module)
    gc.freeze()
    gc.enable()


def _die_with_parent() -> None:
    os.read(0, 1)  # the parent never writes, so this returns when it is gone, even after kill -9
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    threading.Thread(target=_die_with_parent, daemon=True).start()
    parent = Connection(int(sys.argv[1]))
    _preload(sys.argv[2:], parent)
    serve(parent)
