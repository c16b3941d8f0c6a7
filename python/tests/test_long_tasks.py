"""Progress, Ctrl-C and other threads, during a task that would take hours."""

import os
import pty
import select
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from jupyter_client.manager import start_new_kernel

import prognosa

PATIENCE = 60
START = "import prognosa; cohort = prognosa.simulate('flat', patients=5000)\n"
ENDLESS = "prognosa.fit('deepsurv', cohort, terms='.', layers=[256, 256], epochs=100_000, patience=0)\n"
AFTERWARDS = "print(int(prognosa.check(cohort).summary['patients'][0]))\n"


@pytest.fixture
def start_python():
    children = []

    def start(script, **streams):
        children.append(subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True, **streams))
        return children[-1]

    yield start
    for child in children:
        child.kill()
        child.communicate()


def test_a_terminal_shows_progress_and_ctrl_c_stops_the_task(start_python):
    screen, terminal = pty.openpty()
    script = f"import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n{START}"
    child = start_python(f"{script}try: {ENDLESS}except KeyboardInterrupt: {AFTERWARDS}", stderr=terminal)
    shown = b""
    while b"/100000" not in shown:
        assert select.select([screen], [], [], PATIENCE)[0], shown
        shown += os.read(screen, 4096)
    child.send_signal(signal.SIGINT)
    assert child.communicate(timeout=PATIENCE)[0] == "5000\n"
    assert (shown + os.read(screen, 65536)).endswith(b"\r\x1b[K")


def test_other_threads_run_during_a_task(start_python):
    """The count can only be printed in time if it is not limited to the moments when the task calls Python."""
    script = f"""{START}
import sys, threading, time
threading.Thread(target=lambda: {ENDLESS.strip()[:-1]}, quiet=True), daemon=True).start()
for _ in range(2000): time.sleep(0.0001)
print(threading.active_count(), flush=True)
time.sleep({PATIENCE})"""
    child = start_python(script)
    assert select.select([child.stdout], [], [], PATIENCE)[0]
    assert child.stdout.readline() == "2\n"


def test_tasks_on_several_threads_agree(pbc_folder):
    def fit(threads):
        return repr(prognosa.fit("landmark", pbc_folder, terms="age + albumin", threads=threads, quiet=True))

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(fit, [0, 1, 2] * 4)) == {fit(1)}


def test_a_notebook_shows_progress_and_can_interrupt(tmp_path, monkeypatch):
    for name in ("JUPYTER_RUNTIME_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(name, str(tmp_path))
    kernel, client = start_new_kernel()

    def next_content(kind):
        while (message := client.get_iopub_msg(timeout=PATIENCE))["msg_type"] != kind:
            pass
        return message["content"]

    try:
        client.execute(START + ENDLESS)
        assert "<progress" in next_content("display_data")["data"]["text/html"]
        kernel.interrupt_kernel()
        assert next_content("error")["ename"] == "KeyboardInterrupt"
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)
