import subprocess
import sys

# The interpreter's shutdown unwinds a thread as it comes back from C++, and that ends in SIGABRT.
BUSY_THREAD = """
import runpy, threading, numpy, soxr

def resample():
    while True:
        soxr.resample(numpy.zeros(2000, "float32"), 22050, 48000)

threading.Thread(target=resample, daemon=True).start()
runpy.run_module("narrator", run_name="__main__")
"""


def test_a_thread_that_is_still_in_a_native_library_spoils_neither_the_status_nor_the_output(tmp_path):
    (tmp_path / "nouns.txt").write_text("Teapot\nWalrus\n")
    command = [sys.executable, "-c", BUSY_THREAD, "deck", "list", "nouns", "--deck", tmp_path / "nouns.txt"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (0, "Teapot\nWalrus\n")
