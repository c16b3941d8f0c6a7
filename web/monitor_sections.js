// The report's sections on drift.

const periodAxis = { field: "period", type: "ordinal", title: null, axis: { labelAngle: -40, labelOverlap: true } };
const snapshotChoice = (rows) => ({ field: "at", label: "Patients as seen at", values: distinct(rows, "at"), name: timeLabel });

function driftAlarms() {
  if (table("shifts").length === 0) return;
  const part = section("Alarms");
  const alarms = table("alarms");
  if (alarms.length === 0) return note(part, "There is none. No input, prediction or measure of accuracy has moved both far and beyond chance.");
  add(part, "p", { className: "alert" }, `${alarms.length === 1 ? "There is one alarm" : `There are ${alarms.length} alarms`}, from ${alarms[0].period} on. Find the cause before anybody relies on the model's risks.`);
  const kinds = Object.values(Object.groupBy(alarms, (row) => JSON.stringify([row.check, row.name, row.at])));
  const periods = (own) => (own.length === 1 ? own[0].period : `${own.length}, from ${own[0].period} to ${own.at(-1).period}`);
  const rows = kinds.map((own) => [own[0].name, own[0].at === null ? "" : timeLabel(own[0].at), periods(own), own.at(-1).message]);
  plainTable(part, ["What", "Seen at", "Periods", "Latest finding"], rows).parentElement.classList.add("wrapping");
}

function shiftGrid(rows) {
  const y = { field: "name", type: "nominal", title: null, sort: distinct(rows, "name") };
  const fill = { field: "index", type: "quantitative", scale: { domain: [0, 0.5], clamp: true, scheme: "oranges" }, legend: { title: "Stability index" } };
  return {
    data: { values: rows },
    width: Math.min(page.clientWidth - 160, 64 * distinct(rows, "period").length),
    height: 28 * distinct(rows, "name").length,
    encoding: { x: periodAxis, y, tooltip: [{ field: "name" }, { field: "index" }, { field: "median" }, { field: "training_median" }] },
    layer: [
      { mark: { type: "rect", stroke: "white" }, encoding: { fill } },
      { transform: [{ filter: "datum.hasAlarm" }], mark: { type: "point", shape: "diamond", filled: true, color: "black", stroke: "white", opacity: 1, size: 90 } },
    ],
  };
}

// Rows: panel, period, estimate, reference, and perhaps lower and upper.
function periodChart(rows, format) {
  const y = (field) => ({ field, type: "quantitative", title: null, scale: { zero: false, padding: 8 }, axis: { format } });
  return inPanels(rows, page.clientWidth, { widest: 420, height: 150 }, [
    { mark: { type: "rule", color: muted, strokeDash: [4, 4] }, encoding: { y: { ...y("reference"), aggregate: "min" } } },
    ...(hasIntervals(rows) ? [{ mark: { type: "rule", color: palette[0], opacity: 0.5, strokeWidth: 2 }, encoding: { x: periodAxis, y: y("lower"), y2: { field: "upper" } } }] : []),
    { mark: { type: "line", color: palette[0], point: { color: palette[0] } }, encoding: { x: periodAxis, y: y("estimate") } },
  ], true);
}

function driftShifts() {
  const all = table("shifts");
  if (all.length === 0) return;
  withChoices(section("Inputs and predictions against training"), [snapshotChoice(all)], (area, _, matches) => {
    const hasAlarm = (row) => table("alarms").some((alarm) => ["period", "at", "name"].every((field) => alarm[field] === row[field]));
    const rows = all.filter(matches).map((row) => ({ ...row, panel: row.name, hasAlarm: hasAlarm(row) }));
    note(area, "The darker a cell, the further its values are from those of training. Small periods are dark by chance, so a diamond marks each alarm.");
    draw(add(area, "figure"), shiftGrid(rows));
    const mostPanels = 12;
    const panels = (title, shown, field, format) => {
      const names = distinct(shown.toSorted((a, b) => b.hasAlarm - a.hasAlarm), "name").slice(0, mostPanels);
      if (names.length === 0) return;
      add(area, "h3", {}, title);
      note(area, "The dashed line is that of training.");
      const placed = rows.filter((row) => names.includes(row.name)).map((row) => ({ ...row, estimate: row[field], reference: row[`training_${field}`] }));
      draw(add(area, "figure"), periodChart(placed, format));
    };
    panels("Medians", rows.filter((row) => row.median !== null && !row.name.startsWith("recent ")), "median", ".3~r");
    panels("Share missing", rows.filter((row) => row.missing > 0 || row.training_missing > 0), "missing", "%");
  });
}

function driftPerformance() {
  if (table("shifts").length === 0) return;
  const all = table("performance");
  const part = section("Calibration and AUC");
  if (all.length === 0) return note(part, "Too few outcomes are known yet.");
  const titles = { oe_ratio: "Observed over expected deaths", calibration_slope: "Calibration slope", auc: "AUC" };
  withChoices(part, [snapshotChoice(all), { field: "horizon", label: "Death within", values: distinct(all, "horizon"), name: duration }], (area, _, matches) => {
    note(area, "With 95% intervals, for the patients whose horizon has passed. A well calibrated model stays near the dashed lines.");
    const rows = all.filter(matches).map((row) => ({ ...row, panel: titles[row.metric], reference: row.metric === "auc" ? null : 1 }));
    chart(area, (shown) => periodChart(shown, ".2~f"), rows);
  });
}
