import os
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import closing, suppress

import pytest

from narrator.systemd import Watchdog


@pytest.fixture
def systemd(monkeypatch):
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
        line.bind(f"{folder}/notify")
        line.settimeout(30)
        monkeypatch.setenv("NOTIFY_SOCKET", f"{folder}/notify")
        monkeypatch.setenv("WATCHDOG_USEC", "200000")
        yield line


def falls_silent(systemd):
    systemd.settimeout(0.3)
    with suppress(TimeoutError):
        for _ in range(50):
            systemd.recv(99)
        return False
    return True


def test_loading_is_covered_and_then_only_the_loop_beats(systemd):
    with closing(Watchdog()) as watchdog:
        assert [systemd.recv(99) for _ in range(3)] == [b"WATCHDOG=1"] * 3
        watchdog.beat()
        assert falls_silent(systemd)
        watchdog.beat()
        assert systemd.recv(99) == b"WATCHDOG=1"


def test_a_host_whose_loop_is_blocked_stops_beating(systemd):
    """Nobody reads what it says, so it blocks on a full pipe."""
    command = [sys.executable, "-m", "narrator", "play", "rocker", "--players", "Ana,Ben,Cleo", "--text"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "pipesize": 4096}
    with subprocess.Popen([*command, "--no-phones"], **pipes) as host:
        try:
            assert host.stdout.readline()
            assert not falls_silent(systemd)
            host.stdin.write(b"Narrator, help\n" * 200)
            host.stdin.flush()
            assert any(falls_silent(systemd) for _ in range(20))
            assert host.poll() is None
        finally:
            os.kill(host.pid, signal.SIGKILL)
