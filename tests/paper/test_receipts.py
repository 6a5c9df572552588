import re
import socket
import threading

import pytest

from narrator.config import PaperSettings
from narrator.core.cards import Slip
from narrator.core.errors import NarratorError
from narrator.paper import open_printer, ports, receipt

SLIP = Slip("Round 1: not for Zoë", ("1. You run a café in São Tomé, and it\u2019s always closing",))
CUT = b"\x1dV\x00"
COMMAND = re.compile(rb"\x1b@|\x1c\.|\x1b[Edt!].|\x1dV.", re.DOTALL)


def on_paper(data):
    """What a printer would print. Any command but the few that a slip needs is left in the text."""
    text, page, at = "", "ascii", 0
    for command in COMMAND.finditer(data):
        text, at = text + data[at : command.start()].decode(page), command.end()
        if command[0].startswith(b"\x1bt"):
            page = {0: "cp437", 2: "cp850"}[command[0][2]]
    return text + data[at:].decode(page)


def sent(printer, slip=SLIP):
    printer.print(slip)
    printer.wait(20)
    return printer.failure()


@pytest.mark.parametrize("status", [b"\x16", b""])
def test_a_slip_arrives_with_its_accents_and_is_cut(loopback, opened, status):
    loopback.status = status
    loopback.switch_on()
    assert sent(opened(loopback.address)) is None
    data = loopback.received()
    assert data.startswith(b"\x1b@") and data.endswith(CUT)
    assert (
        on_paper(data)
        == "Round 1: not for Zoë\n\n1. You run a café in São Tomé,\nand it's always closing\n\n"
    )


def test_large_print_doubles_the_letters_and_wraps_sooner(loopback, opened):
    loopback.switch_on()
    sent(opened(loopback.address, large_print=True))
    data = loopback.received()
    assert b"\x1b!\x30" in data
    assert max(map(len, on_paper(data).splitlines())) == 16


def test_control_bytes_in_a_card_never_reach_the_printer():
    controls = "".join(map(chr, [*range(32), *range(127, 160)]))
    data = receipt.receipt(Slip("a\x1bp\0b", (f"c{controls}d\x1dV\0",)), large_print=False)
    assert on_paper(data) == "a p b\n\nc d V\n\n"
    assert data.count(CUT) == 1


def test_letters_outside_the_code_pages_go_as_a_picture(capsys):
    data = receipt.receipt(Slip("Łukasz", ("Ты пчела",)), large_print=False)
    pictures = data.split(b"\x1dv0\x00")[1:]
    assert [picture[:2] for picture in pictures] == [b"\x30\x00"] * 2  # 384 dots wide
    assert all(any(picture[4 : 4 + 48 * picture[2]]) for picture in pictures)
    assert capsys.readouterr().out == ""


def test_a_letter_that_cannot_be_printed_is_announced_without_the_secret(loopback, opened):
    news = sent(opened(loopback.address), Slip("Round 1", ("You are bees \U000f1234",)))
    assert news == "The printer can't print some of the letters on that card."


def test_a_printer_that_is_off_is_announced_once_and_its_slips_never_come_out(loopback, opened):
    printer = opened(loopback.address)
    assert "switched on" in printer.check()
    printer.print(Slip("First secret", ()))
    assert sent(printer, Slip("Second secret", ())) == "The printer isn't answering."
    assert printer.failure() is None
    loopback.switch_on()
    assert sent(printer) is None
    assert b"Round 1" in loopback.received()
    assert printer.check() is None
    assert loopback.received() == b""


def test_a_printer_without_paper_is_sent_nothing(loopback, opened):
    loopback.status = b"\x1e"
    loopback.switch_on()
    assert "out of paper" in sent(opened(loopback.address))
    assert loopback.received() == b""


def test_a_connection_that_hangs_holds_up_nobody_and_delivers_nothing_later(loopback, opened, monkeypatch):
    loopback.switch_on()
    stuck, freed, connect = threading.Event(), threading.Event(), socket.create_connection

    def slow(*arguments):
        stuck.set()
        freed.wait(20)
        return connect(*arguments)

    monkeypatch.setattr(socket, "create_connection", slow)
    monkeypatch.setattr(receipt, "_CONNECT_SECONDS", -1)
    printer = opened(loopback.address)
    printer.print(SLIP)
    assert stuck.wait(20)
    assert printer.failure() == "The printer isn't answering."
    freed.set()
    assert loopback.received() == b""


def test_a_device_file(tmp_path, opened):
    device = tmp_path / "lp0"
    printer = opened(device.as_uri())
    assert sent(printer) == "The printer isn't answering."
    device.touch()
    assert sent(printer) is None
    assert "São Tomé" in on_paper(device.read_bytes())


def test_a_usb_printer_is_found_by_its_numbers(tmp_path, opened, monkeypatch):
    for name, vendor in (("lp0", "1111"), ("lp3", "04b8")):
        (tmp_path / vendor / "interface").mkdir(parents=True)
        (tmp_path / vendor / "idVendor").write_text(f"{vendor}\n")
        (tmp_path / vendor / "idProduct").write_text("0e15\n")
        (tmp_path / "class" / name).mkdir(parents=True)
        (tmp_path / "class" / name / "device").symlink_to(tmp_path / vendor / "interface")
        (tmp_path / name).touch()
    monkeypatch.setattr(ports, "_USB_PRINTERS", tmp_path / "class")
    monkeypatch.setattr(ports, "_USB_DEVICES", tmp_path)
    assert sent(opened("usb://04b8:0e15")) is None
    assert (tmp_path / "lp3").read_bytes().endswith(CUT) and not (tmp_path / "lp0").read_bytes()
    assert "04b8:0202" in opened("usb://0x04B8:0x0202").check()


def test_no_printer_is_set():
    assert open_printer(PaperSettings()) is None


@pytest.mark.parametrize(
    "address",
    [
        "epson",
        "tcp://",
        "tcp://127.0.0.1:x",
        "tcp://127.0.0.1:70000",
        "tcp://[",
        "usb://zz:1",
        "file://lp0",
        "cups://a b",
    ],
)
def test_a_bad_address_is_refused_with_the_right_forms(address):
    with pytest.raises(NarratorError, match="tcp://HOST:9100"):
        open_printer(PaperSettings(address))


def test_going_off_and_coming_back_are_each_told_once(loopback, opened, monkeypatch):
    for name in ("_CHECK_EVERY", "_RECHECK_EVERY"):
        monkeypatch.setattr(f"narrator.paper.printer.{name}", 0)
    printer = opened(loopback.address)
    (news,) = printer.news(wait=True)
    assert "isn't answering" in news and not printer.ready
    assert printer.news(wait=True) == []
    loopback.switch_on()
    assert printer.news(wait=True) == ["The printer is ready."] and printer.ready
    loopback.status = b"\x1e"
    assert "out of paper" in printer.news(wait=True)[0]
