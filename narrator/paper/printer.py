"""The printer during a game. Slips go out on a thread, so the table never waits for one."""

import re
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import unquote, urlsplit

from narrator.config import PaperSettings
from narrator.core.cards import Slip
from narrator.core.errors import NarratorError
from narrator.paper.cups import SystemPrinter
from narrator.paper.job import LONGEST_JOB, NO_ANSWER, Job, Link, PrinterFault
from narrator.paper.ports import over_device, over_network, over_usb
from narrator.paper.receipt import ReceiptPrinter

_FORMS = "tcp://HOST:9100, usb://VENDOR:PRODUCT, file:///dev/usb/lp0, cups or cups://NAME"
_LAST_SLIP_SECONDS = 3.0
_FIRST_CHECK_SECONDS = 5.0
_CHECK_EVERY, _RECHECK_EVERY = 15.0, 3.0  # seconds, while it is ready and while it is not


class Printer:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._changed = threading.Condition()
        self._jobs: deque[Job] = deque()  # the first is being sent
        self._failure: str | None = None
        self._closed = False
        self._trouble: str | None = None  # at the latest check
        self._told_ready = True
        self._check_wanted, self._check_due = False, 0.0
        self._thread = threading.Thread(target=self._work, name="printer", daemon=True)
        self._thread.start()

    def print(self, slip: Slip) -> None:
        with self._changed:
            if not self._closed and self._failure is None:
                self._jobs.append(Job(slip))
                self._changed.notify_all()

    def failure(self) -> str | None:
        """A sentence to say, once for each failure. The slips that were waiting will never be printed."""
        with self._changed:
            if self._jobs and time.monotonic() > self._jobs[0].deadline:
                self._drop(NO_ANSWER)
            failure, self._failure = self._failure, None
            return failure

    @property
    def ready(self) -> bool:
        """As `news` last had it."""
        return self._told_ready

    def news(self, wait: bool = False) -> list[str]:
        """Whether it has gone off or come back, worded for the table. Asking is what gets it checked."""
        with self._changed:
            if time.monotonic() >= self._check_due and not self._check_wanted:
                self._check_wanted = True
                self._changed.notify_all()
            if wait:
                self._changed.wait_for(lambda: not self._check_wanted, _FIRST_CHECK_SECONDS)
            if self._told_ready == (self._trouble is None):
                return []
            self._told_ready = self._trouble is None
            return [
                f"{self._trouble} I'll use it when it's ready." if self._trouble else "The printer is ready."
            ]

    def wait(self, seconds: float = LONGEST_JOB) -> None:
        """Until every slip has gone out or failed, or one has taken `seconds`. For piped input."""
        with self._changed:
            while self._jobs:
                job, until = self._jobs[0], time.monotonic() + seconds
                while self._jobs and self._jobs[0] is job:
                    if time.monotonic() > min(until, job.deadline):
                        return
                    self._changed.wait(0.1)

    def check(self) -> str | None:
        """The fault and its fix, or None. It prints nothing, and may take a few seconds."""
        try:
            self._link.check()
        except PrinterFault as fault:
            return str(fault)
        return None

    def close(self) -> None:
        self.wait(_LAST_SLIP_SECONDS)
        with self._changed:
            self._closed = True
            self._drop(self._failure)
        self._thread.join(_LAST_SLIP_SECONDS)  # time to cancel a job in the system's queue

    def _drop(self, news: str | None) -> None:
        while self._jobs:
            self._jobs.pop().dropped.set()
        self._failure = news
        if news:  # the table hears of this, and then hears when a later check passes
            self._trouble, self._told_ready = news, False
            self._check_due = time.monotonic() + _CHECK_EVERY
        self._changed.notify_all()

    def _work(self) -> None:
        with suppress(Exception):  # the first slip raises the same error, and reports it
            self._link.warm_up()
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._jobs or self._check_wanted or self._closed)
                if self._closed:
                    return
                job = self._jobs[0] if self._jobs else None
            if job:
                self._send(job)
            else:
                self._look()

    def _send(self, job: Job) -> None:
        news = _trouble_with(partial(self._link.send, job))
        with self._changed:
            if not job.dropped.is_set():
                self._jobs.popleft()
                if news:
                    self._drop(news)
                self._changed.notify_all()

    def _look(self) -> None:
        trouble = _trouble_with(self._link.check)
        with self._changed:
            self._trouble, self._check_wanted = trouble, False
            self._check_due = time.monotonic() + (_RECHECK_EVERY if trouble else _CHECK_EVERY)
            self._changed.notify_all()


def _trouble_with(step: Callable[[], None]) -> str | None:
    try:
        step()
    except PrinterFault as fault:
        return fault.news
    except NarratorError:  # its message quotes the secret card, so it is not said aloud
        return "The printer can't print some of the letters on that card."
    except Exception:  # whatever went wrong, the table must not be left waiting for a slip
        return "The printer isn't working."
    return None


def open_printer(settings: PaperSettings) -> Printer | None:
    """None if no printer is set. Nothing is sent to it yet."""
    address = settings.printer.strip()
    if not address:
        return None
    try:
        link = _link(address, settings)
    except ValueError:
        raise NarratorError(
            f"The printer {address[:80]!r} is not understood. Write it as {_FORMS}."
        ) from None
    return Printer(link)


def _link(address: str, settings: PaperSettings) -> Link:
    if queue := re.fullmatch(r"cups(?:://([^\s/#]*))?", address, re.IGNORECASE):
        return SystemPrinter(queue[1] or "", settings)
    if ids := re.fullmatch(r"usb://(?:0x)?([0-9a-f]{1,4}):(?:0x)?([0-9a-f]{1,4})/?", address, re.IGNORECASE):
        return ReceiptPrinter(partial(over_usb, int(ids[1], 16), int(ids[2], 16)), settings.large_print)
    url = urlsplit(address)
    if url.query or url.fragment or not address.isprintable():
        raise ValueError
    if url.scheme == "file" and not url.netloc and url.path.startswith("/"):
        return ReceiptPrinter(partial(over_device, Path(unquote(url.path))), settings.large_print)
    bare = url.path in ("", "/") and not url.username and url.port != 0
    if url.scheme == "tcp" and url.hostname and " " not in url.hostname and bare:
        url.hostname.encode("idna")  # raises for an invalid host name
        return ReceiptPrinter(partial(over_network, url.hostname, url.port or 9100), settings.large_print)
    raise ValueError
