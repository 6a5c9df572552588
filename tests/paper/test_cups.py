import os
from types import SimpleNamespace

import pytest
from pypdf import PdfReader

from narrator.core.cards import Slip
from tests.sound.pulse import wait_for

SLIP = Slip("Round 1: not for Zoë", ("1. You run a <b>café</b>",))
COMMANDS = {  # they answer as those of CUPS 2.4 do
    "lp": 'echo "$@" > arguments; cat > job.pdf; echo "request id is den-7 (0 file(s))"',
    "lpstat": """case "$1 $2" in
        -d*) echo "system default destination: den";; -H*) echo "$PWD/cups.sock";; -v*) cat device;;
        -o*) echo >> polls; cat queue;; *-W) cat completed;; *) cat state;; esac""",
    "cancel": 'echo "$@" > cancelled',
    "ipptool": 'case $3 in *job-state.test) cat outcome;; *purge-job.test) echo "${2##*/}" > purged;; esac',
}
WAITING = "den-7                   ana              1024   Fri Dec 25 04:00:00 2026\n"


@pytest.fixture
def cups(tmp_path, monkeypatch):
    """Stands in for the CUPS commands. They answer from the files "queue" and "state"."""
    for name, script in COMMANDS.items():
        (tmp_path / name).write_text(f'#!/bin/sh\ncd "{tmp_path}"\n{script}\n')
        (tmp_path / name).chmod(0o755)
    (tmp_path / "queue").write_text("")
    (tmp_path / "outcome").write_text("job-state\ncompleted\n")
    (tmp_path / "state").write_text(
        "printer den is idle.  enabled since Fri\n\tDescription: offline archive\n"
    )
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    return tmp_path


def sent(printer):
    printer.print(SLIP)
    printer.wait(20)
    return printer.failure()


def test_a_slip_goes_to_lp_as_a_page_with_no_secret_in_its_title(cups, opened):
    printer = opened("cups://den", size="letter")
    assert printer.check() is None
    assert sent(printer) is None
    (page,) = PdfReader(cups / "job.pdf").pages
    assert page.extract_text().splitlines() == [SLIP.title, *SLIP.lines]
    assert page.mediabox.width == 612
    assert (cups / "arguments").read_text() == "-d den -t Narrator -o job-cancel-after=120\n"
    assert (cups / "purged").read_text() == "7\n"


@pytest.mark.parametrize(
    ("state", "news"),
    [
        ("printer den disabled since Fri -\n\tPaused\n", "isn't answering"),
        ("printer den now printing den-7.\n\tAlerts: connecting-to-device\n", "isn't answering"),
        ("printer den now printing den-7.\n\tAlerts: media-empty-error\n", "out of paper"),
    ],
)
def test_a_slip_that_is_stuck_is_taken_out_of_the_queue(cups, opened, state, news, monkeypatch):
    monkeypatch.setattr("narrator.paper.cups._WAKING_SECONDS", 0)
    (cups / "queue").write_text(WAITING)
    (cups / "state").write_text(state)
    assert news in sent(opened("cups"))
    assert (cups / "purged").read_text() == "7\n"


def test_a_slip_still_queued_when_narrator_stops_is_taken_out(cups, opened):
    (cups / "queue").write_text(WAITING)
    printer = opened("cups")
    printer.print(SLIP)
    while not (cups / "job.pdf").exists():
        printer.wait(0.1)
    printer.close()
    assert (cups / "purged").read_text() == "7\n"


@pytest.mark.parametrize(
    "state", ["Alerts: connecting-to-device", "The printer may not exist or is unavailable"]
)
def test_a_printer_that_takes_twenty_seconds_to_wake_is_waited_for(cups, opened, monkeypatch, state):
    (cups / "queue").write_text(WAITING)
    (cups / "state").write_text(f"printer den now printing den-7.\n\t{state}\n")
    (polls := cups / "polls").touch()
    clock = SimpleNamespace(monotonic=lambda: min(20, 10 * polls.stat().st_size))
    monkeypatch.setattr("narrator.paper.cups.time", clock)
    printer = opened("cups://den")
    printer.print(SLIP)
    wait_for(lambda: polls.stat().st_size > 3 or (cups / "purged").exists(), "CUPS to be asked")
    assert not (cups / "purged").exists()
    (cups / "queue").write_text("")
    printer.wait()
    assert printer.failure() is None


@pytest.mark.parametrize("outcome", ["canceled", "aborted"])
def test_a_job_that_left_the_queue_unprinted_is_a_failure(cups, opened, outcome):
    (cups / "outcome").write_text(f"job-state\n{outcome}\n")
    assert "cancelled" in sent(opened("cups://den"))


def test_without_ipptool_the_plain_commands_do_what_they_can(cups, opened):
    (cups / "ipptool").write_text("#!/bin/sh\nexit 127\n")
    jobs = "den-6 ana\n\tAlerts: job-canceled-by-user\nden-7 ana\n\tAlerts: {}\n"
    (cups / "completed").write_text(jobs.format("processing-to-stop-point"))
    assert sent(opened("cups://den")) is None
    assert (cups / "cancelled").read_text() == "-x den-7\n"
    (cups / "completed").write_text(jobs.format("job-canceled-by-user"))
    assert "cancelled" in sent(opened("cups://den"))


def test_a_network_printer_that_is_off_is_noticed_though_cups_calls_it_idle(cups, opened, loopback):
    (cups / "device").write_text(f"device for den: {loopback.address.replace('tcp', 'socket')}\n")
    printer = opened("cups://den")
    assert "Switch it on" in printer.check()
    loopback.switch_on()
    assert printer.check() is None


def test_an_unknown_printer(cups, opened):
    for name in ("lp", "lpstat"):
        (cups / name).write_text("#!/bin/sh\nexit 1\n")
    printer = opened("cups://attic")
    assert sent(printer) == "I can't find the printer."
    assert "lpstat -p" in printer.check()


def test_without_cups(tmp_path, opened, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    printer = opened("cups")
    assert sent(printer) == "This computer isn't set up for printing."
    assert "Install CUPS" in printer.check()
