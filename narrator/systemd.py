"""The heartbeat that systemd's watchdog expects of the Pi's service. See sd_notify(3)."""

import os
import socket
import threading
import time
from contextlib import suppress

_BEATS_A_PERIOD = 10


class Watchdog:
    """Does nothing outside a service that has a watchdog.

    Until the loop's first beat a thread beats for it: loading has time-outs of its own, and waiting for a
    sound device may rightly take all day.
    """

    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._interval = int(os.environ.get("WATCHDOG_USEC") or 0) / 1e6 / _BEATS_A_PERIOD if address else 0
        self._due = 0.0
        self._loaded = threading.Event()
        if self._interval:
            threading.Thread(target=self._beat_while_loading, name="watchdog", daemon=True).start()

    def beat(self) -> None:
        if self._interval and time.monotonic() >= self._due:
            self._loaded.set()
            self._due = time.monotonic() + self._interval
            self._notify()

    def close(self) -> None:
        self._loaded.set()

    def _beat_while_loading(self) -> None:
        self._notify()
        while not self._loaded.wait(self._interval):
            self._notify()

    def _notify(self) -> None:
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
            line.setblocking(False)
            line.sendto(b"WATCHDOG=1", self._address)
