"""The automatic comparison's AUC once the outcomes are shuffled among the patients, which should be 0.5."""

import argparse
import csv
import json
import random
import statistics
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

from processes import ENVIRONMENT, PROGRAM


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to compare.")
    parser.add_argument("patients", type=Path, help="a CSV file. Records would tell the true follow-up, so it has none")
    parser.add_argument("--shuffles", type=int, default=50)
    options, others = parser.parse_known_args()
    with options.patients.open() as file:
        rows = list(csv.DictReader(file))
    aucs = defaultdict(list)
    for seed in range(1, options.shuffles + 1):
        donors = random.Random(seed).sample(rows, len(rows))
        with tempfile.NamedTemporaryFile("w", suffix=".csv") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            for row, donor in zip(rows, donors, strict=True):
                writer.writerow(row | {"time": donor["time"], "event": donor["event"]})
            file.flush()
            command = [str(PROGRAM), "compare", file.name, f"--seed={seed}", "--json", *others]
            done = subprocess.run(command, check=True, capture_output=True, env=ENVIRONMENT)
        ranking = json.loads(done.stdout)["ranking"]
        for entry in ranking:
            aucs[entry["model"]].append(entry["auc"])
        aucs["(the leader)"].append(ranking[0]["auc"])
        aucs["(share with a recommendation)"].append(any(entry["recommended"] == "yes" for entry in ranking))
    for name, values in sorted(aucs.items()):
        print(f"{name:30} {statistics.mean(values):.3f} +- {statistics.stdev(values) / len(values) ** 0.5:.3f}")


if __name__ == "__main__":
    main()
