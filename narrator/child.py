"""A process of our own for a library that may hang or crash, and the messages to and from it."""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

# Idle thread pools cost memory, and the children's arithmetic is small.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


class Gone(Exception):
    """The child has ended."""


def spawn(module: str, *arguments: str, quiet: bool) -> "subprocess.Popen[bytes]":
    """Runs a module of this copy of Narrator, whatever the current folder holds."""
    env = os.environ | _ONE_THREAD | {"PYTHONIOENCODING": "utf-8:replace"}
    root = Path(__file__).resolve().parent.parent
    if (root / "pyproject.toml").is_file():  # a checkout need not be installed
        env["PYTHONPATH"] = os.pathsep.join(filter(None, [str(root), env.get("PYTHONPATH")]))
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL if quiet else None,  # ALSA prints many harmless warnings
        env=env,
    )


class Child:
    """The parent's end. Sending never blocks, whatever state the child is in."""

    def __init__(self, module: str, *arguments: str) -> None:
        self._process = spawn(module, *arguments, quiet=not os.environ.get("NARRATOR_DEBUG"))
        self.pid = self._process.pid
        self._inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._outbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        _start(self._read, self._process.stdout)
        _start(_write_all, self._process.stdin, self._outbox)

    def send(self, message: object) -> None:
        self._outbox.put(message)

    def receive(self, timeout: float = 0.0) -> Any:
        """The next message, or None if none came in time. Raises Gone."""
        try:
            message = self._inbox.get(timeout=timeout)
        except queue.Empty:
            return None
        if message is Gone:
            self._inbox.put(Gone)
            raise Gone
        return message

    def kill(self) -> None:
        self._process.kill()
        self._outbox.put(Gone)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(0.2)  # if it is stuck in a driver, the reading thread reaps it later

    def _read(self, pipe: IO[bytes]) -> None:
        _read_all(pipe, self._inbox.put)
        self._inbox.put(Gone)
        self._process.wait()


def join_parent(on_message: Callable[[Any], None]) -> Callable[[object], None]:
    """The child's end: returns `send`. `on_message` runs in a thread. The child ends when its parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C, and then stops the child
    incoming, outgoing = take_stdin(), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what libraries print must not get into the stream of messages
    outbox: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def listen() -> None:
        _read_all(incoming, on_message)
        os._exit(0)

    _start(listen)
    _start(_write_all, outgoing, outbox)
    return outbox.put


def take_stdin() -> IO[bytes]:
    """Moves the parent's pipe off descriptor 0, so that a thread can wait on it.

    On Windows, loading numpy looks at descriptor 0, and hangs for as long as a thread is reading it.
    """
    pipe = os.fdopen(os.dup(0), "rb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return pipe


def _start(target: Callable[..., None], *arguments: object) -> None:
    threading.Thread(target=target, args=arguments, daemon=True).start()


def _read_all(pipe: IO[bytes], deliver: Callable[[Any], None]) -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError), pipe:
        while True:
            deliver(pickle.load(pipe))


def _write_all(pipe: IO[bytes], outbox: "queue.SimpleQueue[Any]") -> None:
    with suppress(OSError), pipe:
        while (message := outbox.get()) is not Gone:
            pickle.dump(message, pipe)
            pipe.flush()
