"""Times the server on loopback beside a minimal one in Python, and the scoring of a million patients from files."""

import argparse
import json
import math
import re
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from pathlib import Path

from processes import ENVIRONMENT, PROGRAM, ROOT, measure

PATH = "models/cox/predict"
BODY = json.dumps({"patient": {"at": 0, "values": {f"x{j}": j / 10 for j in range(1, 11)}}, "horizons": [30, 90, 180]})
SCRIPT = f"""
wrk.method, wrk.body, wrk.headers["Content-Type"] = "POST", [[{BODY}]], "application/json"
function done(summary, latency)
  local e = summary.errors
  print(summary.requests, summary.duration, latency:percentile(99), e.status + e.read + e.write + e.timeout)
end
"""


@dataclass
class Load:
    requests: int
    per_second: float
    slowest_ms: float  # the 99th percentile


def prognosa(command: str) -> float:
    return measure(PROGRAM, *command.split()).seconds


@contextmanager
def started(*command: str | Path) -> Iterator[tuple[str, int]]:
    """Gives the server's link, and its process's id."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=ENVIRONMENT) as server:
        try:
            assert server.stdout is not None
            yield re.findall(r"http\S+", server.stdout.readline())[0], server.pid
        finally:
            server.terminate()


def fetch(link: str, path: str, body: str | None = None) -> bytes:
    address, _, token = link.partition("#token=")
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
    request = urllib.request.Request(address + path, body.encode() if body else None, headers)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
        return bytes(response.read())


def risks(link: str) -> list[float]:
    return [row["risk"] for row in json.loads(fetch(link, PATH, BODY))["predictions"]]


def load(link: str, clients: int, seconds: int) -> Load:
    command = ["wrk", "-t1", f"-c{clients}", f"-d{seconds}s", "-s", "post.lua", link + PATH]
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    requests, microseconds, slowest, errors = map(float, output.splitlines()[-1].split())
    if errors:
        sys.exit(output)
    return Load(int(requests), requests / microseconds * 1e6, slowest / 1000)


def megabytes(pid: int, field: str = "VmRSS") -> float:
    return int(re.findall(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) * 1024 / 1e6


def time_servers(seconds: int, requests: int) -> None:
    prognosa("simulate flat flat --patients 5000 --covariates 10")
    prognosa("fit cox flat --terms . -o cox.model")
    Path("post.lua").write_text(SCRIPT)
    with (
        started(PROGRAM, "serve", "cox.model", "--port", "0") as (ours, pid),
        started(sys.executable, ROOT / "bench/peers/server.py", "flat/patients.csv") as (theirs, _),
    ):
        # lifelines draws straight lines between the steps of Breslow's baseline.
        if not all(math.isclose(a, b, rel_tol=0.02) for a, b in zip(risks(ours), risks(theirs), strict=True)):
            sys.exit(f"the risks are {risks(ours)} here and {risks(theirs)} in the peer")
        print("| clients | requests a second | 99th percentile | the peer's | times faster |\n|---|---|---|---|---|")
        for clients in (1, 16):
            own, peer = load(ours, clients, seconds), load(theirs, clients, seconds)
            cells = f"{own.per_second:,.0f} | {own.slowest_ms:.2f} ms | {peer.per_second:,.0f}"
            print(f"| {clients} | {cells} | {own.per_second / peer.per_second:.0f} |")
        sizes, served = [megabytes(pid)], 0
        while served < requests:
            served += load(ours, 16, seconds).requests
            sizes.append(megabytes(pid))
        print(f"\nOver {served:,} more requests, memory was from {min(sizes):.1f} to {max(sizes):.1f} MB.")


def time_scoring(patients: int) -> None:
    prognosa("simulate lung old --patients 20000")
    prognosa("fit landmark old --terms age+sex+varying(albumin)+ecog --at 0:12m:1m -o lung.model")
    prognosa(f"simulate lung new --patients {patients} --seed 2 --extracted-on today")
    for command in ("predict lung.model new --horizons 1m,3m,6m", "worklist lung.model new", "monitor lung.model new"):
        print(f"{command.split()[0]} of {patients:,} patients: {prognosa(command + ' --out tables'):.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=5, help="of each load")
    parser.add_argument("--requests", type=int, default=1_000_000, help="over which memory is watched")
    parser.add_argument("--patients", type=int, default=1_000_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        time_servers(options.seconds, options.requests)
        time_scoring(options.patients)


if __name__ == "__main__":
    main()
