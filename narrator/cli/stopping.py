"""Ctrl-C and SIGTERM ask the loop to stop, and end the process if it does not."""

import os
import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

GRACE_SECONDS = 10.0  # well over what closing the devices takes on a Pi
_STOPS = (signal.SIGINT, signal.SIGTERM)


@contextmanager
def stopping_on_signals(stop: Callable[[], None], grace: float = GRACE_SECONDS) -> Iterator[None]:
    """Python runs a handler only when the main thread is free, so another thread is told of the signal too.

    Ending abruptly loses nothing, since every move is on disk before it is answered.
    """
    told, teller = socket.socketpair()
    teller.setblocking(False)
    finished = threading.Event()

    def watch() -> None:
        while (number := told.recv(1)) and number[0] not in _STOPS:
            pass
        if number and not finished.wait(grace):
            os._exit(128 + number[0])

    watcher = threading.Thread(target=watch, name="signals", daemon=True)
    watcher.start()
    signal.set_wakeup_fd(teller.fileno())
    for each in _STOPS:
        signal.signal(each, lambda *_: stop())
    try:
        yield
    finally:
        signal.set_wakeup_fd(-1)
        finished.set()
        teller.close()
        watcher.join()
        told.close()
