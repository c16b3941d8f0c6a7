"""Times prognosa beside its peers on two threads, checks that their answers agree, and prints a Markdown table."""

import argparse
import json
import math
import shlex
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from jobs import JOBS, Job
from processes import ENVIRONMENT, PROGRAM, ROOT, measure


@dataclass
class Timing:
    seconds: float
    answers: dict[str, float]
    megabytes: float = 0


def time_prognosa(job: Job, cohort: Path, folder: Path) -> Timing:
    """Whole processes, from their start to their last byte of output."""
    timing = Timing(0, {})
    places = {"DATA": str(cohort), "FRESH": str(folder / "fresh")}
    for command in filter(None, [*job.setup, *job.commands, job.check]):
        words = [places.get(word, word) for word in shlex.split(command)]
        words += [] if "--out" in words else ["--json"]
        done = measure(PROGRAM, *words, "--threads", "2", folder=folder)
        if command in job.commands:
            timing.seconds += done.seconds
            timing.megabytes = max(timing.megabytes, done.megabytes)
    timing.answers = job.answers(json.loads(done.output))
    return timing


def time_peer(job: Job, cohort: Path, folder: Path, peers: Path) -> Timing:
    """The peer's reading and work, without its start or the loading of its packages."""
    script, *arguments = job.peer_script.split()
    if job.has_fresh:
        arguments.append(str(folder / "fresh"))
    done = subprocess.run(
        ["Rscript" if script.endswith(".R") else "python", script, cohort, *arguments],
        cwd=peers,
        check=True,
        stdout=subprocess.PIPE,
        text=True,
        env=ENVIRONMENT,
    )
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    work = sum(min(line["seconds"] for line in lines if line["job"] == part) for part in job.peer_parts)
    return Timing(lines[-1]["read_seconds"] + work, {name: value for line in lines for name, value in line.items()})


def require_agreement(job: Job, ours: Timing, theirs: Timing) -> None:
    for name, value in ours.answers.items():
        if job.may_do_better:
            print(f"{job.name}: {name} {value:.4f}, and the peer's {theirs.answers[name]:.4f}", file=sys.stderr)
        is_better = job.may_do_better and value > theirs.answers[name]
        if not is_better and not math.isclose(value, theirs.answers[name], rel_tol=job.tolerance):
            sys.exit(f"{job.name}: {name} is {value} here and {theirs.answers[name]} in the peer")


def simulate(job: Job, cohort: Path, patients: int, seed: int) -> None:
    words = ["simulate", *job.simulation.split(), str(cohort), f"--patients={patients}", f"--seed={seed}"]
    subprocess.run([PROGRAM, *words], check=True, stdout=subprocess.DEVNULL)


def compare(job: Job, options: argparse.Namespace, folder: Path) -> str:
    cohort = options.cohort.resolve() if options.cohort else folder / job.name
    patients = round(job.patients * options.scale)
    size = "given" if options.cohort else f"{patients:,}"
    if not options.cohort:
        simulate(job, cohort, patients, options.seed)
    if job.has_fresh:
        simulate(job, folder / "fresh", round(patients * job.fresh_ratio), options.seed + 1)
    ours: list[Timing] = []
    theirs: list[Timing] = []
    for _ in range(options.repeats):
        theirs.append(time_peer(job, cohort, folder, options.peers))
        ours.append(time_prognosa(job, cohort, folder))
        require_agreement(job, ours[-1], theirs[-1])
    own, peer = (statistics.median(timing.seconds for timing in timings) for timings in (ours, theirs))
    memory = max(timing.megabytes for timing in ours)
    return f"| {job.name} | {size} | {own:.3f} s | {peer:.2f} s | {peer / own:.1f} | {memory:.0f} MB |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", choices=[job.name for job in JOBS], help="by default, all")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of patients")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--repeats", type=int, default=5, help="the median is shown")
    parser.add_argument("--cohort", type=Path, help="a folder to use in place of the simulated cohort")
    parser.add_argument("--peers", type=Path, default=ROOT / "bench/peers", help="another folder of peer scripts")
    options = parser.parse_args()
    print("| job | patients | prognosa | peer | times faster | peak memory |\n|---|---|---|---|---|---|")
    for job in JOBS:
        if not options.jobs or job.name in options.jobs:
            with tempfile.TemporaryDirectory() as folder:
                print(compare(job, options, Path(folder)), flush=True)


if __name__ == "__main__":
    main()
