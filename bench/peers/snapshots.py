"""The latest value of every measurement at 13 monthly landmarks, written as CSV, by polars. Takes the cohort."""

# The linters' environment does not hold the peers.
# mypy: disable-error-code="import-not-found"
import json
import sys
import tempfile
import time

import polars as pl

MONTH = 30.4375

began = time.perf_counter()
# Keeping each month's last record and carrying it forward is faster than an as-of join of every record.
latest = (
    pl.scan_csv(f"{sys.argv[1]}/measurements.csv", schema_overrides={"name": pl.Categorical, "value": pl.Float64})
    .filter(pl.col("time") <= 12 * MONTH)
    .with_columns(step=(pl.col("time") / MONTH).ceil().clip(0).cast(pl.Int64))
    .sort("time")
    .group_by("patient_id", "step", "name")
    .agg(pl.col("value").last())
    .collect()
    .pivot("name", index=["patient_id", "step"], values="value")
)
labs = latest.columns[2:]
snapshots = (
    pl.read_csv(f"{sys.argv[1]}/patients.csv", columns=["patient_id", "time", "event"])
    .join(pl.DataFrame({"step": range(13)}), how="cross")
    .with_columns(time=pl.col("time") - pl.col("step") * MONTH)
    .filter(pl.col("time") > 0)
    .join(latest, on=["patient_id", "step"], how="left")
    .sort("patient_id", "step")
    .with_columns(pl.col(labs).forward_fill().over("patient_id"))
)
with tempfile.NamedTemporaryFile() as out:
    snapshots.write_csv(out.name)
    seconds = time.perf_counter() - began
answer = snapshots.filter(pl.col("step") == 6)["albumin"].mean()
print(json.dumps({"job": "snapshots", "peer": "polars", "seconds": seconds, "read_seconds": 0, "mean_albumin": answer}))
