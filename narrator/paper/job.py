"""A print job for one slip, and the interface that every kind of printer implements."""

import threading
import time
from dataclasses import dataclass, field
from typing import Protocol

from narrator.core.cards import Slip

NO_ANSWER = "The printer isn't answering."
LONGEST_JOB = 120  # seconds; a laser printer may have to wake and warm up


class PrinterFault(Exception):
    def __init__(self, news: str, cure: str) -> None:
        super().__init__(f"{news} {cure}")
        self.news = news  # a sentence to say aloud; it never quotes the slip


@dataclass
class Job:
    slip: Slip
    dropped: threading.Event = field(default_factory=threading.Event)  # set to cancel the job
    deadline: float = float("inf")  # on the monotonic clock

    def allow(self, seconds: float) -> None:
        """Bounds a step that has no timeout of its own, such as looking up a name."""
        self.deadline = time.monotonic() + seconds


class Link(Protocol):
    """Its methods may block, and raise PrinterFault."""

    def warm_up(self) -> None:
        """Does the slow imports before the first slip."""

    def send(self, job: Job) -> None: ...

    def check(self) -> None: ...
