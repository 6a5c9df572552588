"""What Windows does differently, imitated."""

import codecs
import io
import os
import sys
from contextlib import closing

import msgspec
import pytest

from narrator import console
from narrator.child import spawn
from narrator.store.catalog import Model
from narrator.voice import engine

# There, loading numpy waits for any read of a piped descriptor 0, which a child's never finishes.
HANGING_IMPORT = """
import os, stat, sys, threading

def audit(event, details):
    if event == "import" and details[0] == "numpy" and threading.active_count() > 1:
        if stat.S_ISFIFO(os.fstat(0).st_mode):
            os._exit(9)

sys.addaudithook(audit)
"""


@pytest.fixture
def hanging_import(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(HANGING_IMPORT)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)


def test_a_child_can_load_numpy_while_it_listens_to_its_parent(hanging_import):
    voice = engine.pyttsx3()
    try:
        assert len(voice.render("Hello.", 1.0))
    finally:
        voice.stop()


def test_so_can_the_child_that_prepares_a_model(hanging_import, tmp_path, capfd):
    """It gets as far as finding that this model has no files."""
    model = msgspec.json.encode(Model("empty", "", "", "", (), "convert")).decode()
    with spawn("narrator.store.fetch", model, str(tmp_path), str(tmp_path / "part"), quiet=False) as child:
        child.wait()
    assert "Preparing empty." in capfd.readouterr().err


@pytest.fixture
def windows(monkeypatch):
    def oem(name):
        return codecs.lookup("cp850") if name == "oem" else None

    codecs.register(oem)
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    yield
    codecs.unregister(oem)


def typed(stdin, monkeypatch):
    with stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        return list(console._plain_lines())


@pytest.mark.parametrize("encoding", ["cp850", "utf-8", "utf-16"])
def test_text_piped_from_another_program(windows, monkeypatch, encoding):
    out, into = os.pipe()
    os.write(into, "Zoë and José\r\n".encode(encoding))
    os.close(into)
    assert typed(os.fdopen(out), monkeypatch) == ["Zoë and José"]


def test_text_from_a_file_that_notepad_saved(windows, monkeypatch, tmp_path):
    (tmp_path / "lines").write_bytes("Zoë and José\r\n".encode("cp1252"))
    assert typed((tmp_path / "lines").open(), monkeypatch) == ["Zoë and José"]


def test_output_suits_a_pipe_and_loses_nothing_in_a_file(windows, monkeypatch, tmp_path):
    out, into = os.pipe()
    piped, filed = (io.TextIOWrapper(io.FileIO(to, "w"), "cp1252") for to in (into, tmp_path / "lines"))
    with closing(piped), closing(filed), monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", piped)
        patch.setattr(sys, "stderr", filed)
        console.prepare_streams()
        for stream in (piped, filed):
            stream.write("Zoë Ł")
    with io.FileIO(out) as pipe:
        assert pipe.read() == "Zoë ?".encode("cp850")
    assert (tmp_path / "lines").read_text("utf-8") == "Zoë Ł"
