"""Writes formats/, one small patients table as other programs save it. Run it with `./dev reference`."""

import datetime
from pathlib import Path

import openpyxl
import pandas as pd
import pyreadstat

FOLDER = Path(__file__).parent / "formats"
FOLDER.mkdir(exist_ok=True)
day = datetime.date.fromisoformat
patients = pd.DataFrame(
    {
        "id": ["007", "7", "x"],
        "index_date": [day("2020-02-28"), day("2020-12-31"), day("1959-12-31")],
        "death_date": [datetime.datetime(2020, 3, 1, 23, 30), None, None],
        "last_date": [day("2020-03-01"), day("2021-01-10"), day("1960-01-02")],
        "albumin": [3.1, None, 4.0],
        "town": pd.Categorical(["Köln", "Bonn", "Köln"]),
    }
)

patients.to_csv(FOLDER / "patients.csv.gz", index=False, compression={"method": "gzip", "mtime": 0})
single = patients.astype({"albumin": "float32"})
single.to_feather(FOLDER / "patients.arrow")
# In UTC, the death is on the next day.
single.assign(death_date=single["death_date"].dt.tz_localize("-05:00")).iloc[[2, 0, 1]].to_parquet(
    FOLDER / "patients.parquet"
)
dates = {"index_date": "td", "death_date": "tc", "last_date": "td"}
single.astype(dict.fromkeys(dates, "datetime64[ns]")).to_stata(
    FOLDER / "patients.dta",
    convert_dates=dates,
    write_index=False,
    version=118,
    time_stamp=datetime.datetime(2020, 1, 1),
)
pyreadstat.write_sav(
    patients.assign(town=[2, 1, 2], albumin=[3.1, 99, 4]),
    FOLDER / "patients.sav",
    variable_value_labels={"town": {1: "Bonn", 2: "Köln"}},
    missing_ranges={"albumin": [99]},
)
pyreadstat.write_xport(patients.astype({"town": str}), FOLDER / "patients.xpt")

book = openpyxl.Workbook()
book.active.append(["Read me first"])
sheet = book.create_sheet("Patients")
for row in [
    ["An extract"],
    [],
    list(patients.columns),
    *patients.astype(object).where(patients.notna(), None).values.tolist(),
]:
    sheet.append(row)
sheet = book.create_sheet("events")
for row in [["ID", "date", "name"], ["007", day("2020-02-29"), 'a "fall", at home']]:
    sheet.append(row)
book.save(FOLDER / "cohort.xlsx")
