"""Runs the command, as a user would."""

import re
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

PROGRAM = Path(__file__).resolve().parents[2] / "build/bin/prognosa"


def prognosa(folder, *words, status=0):
    done = subprocess.run([PROGRAM, *words], cwd=folder, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stdout


@contextmanager
def serving(folder, *words):
    """Gives the link. The server must stop cleanly, and have said and stored nothing else."""
    files = set(folder.rglob("*"))
    command = [PROGRAM, "serve", *words, "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            line = server.stdout.readline()
            assert line.startswith("Open "), line
            yield re.search(r"http\S+", line).group()
            server.send_signal(signal.SIGTERM)
            assert server.wait(5) == 0
            assert server.stdout.read() == ""
            assert set(folder.rglob("*")) == files
        finally:
            server.kill()
