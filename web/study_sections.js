// The report's sections on a whole study: which model won, who was in it, and whether they were enough.

const figure = (value) => value?.toFixed(3).replace("-0.000", "0.000") ?? "";
const between = (lower, upper) => (lower === null ? "" : `${figure(lower)} to ${figure(upper)}`);

function failures() {
  if (table("failures").length === 0) return;
  add(page, "p", { className: "alert" }, `Left out, since they could not be fitted or judged: ${distinct(table("failures"), "model").join(", ")}. The command's warnings say why.`);
}

function leaderboard(parent) {
  const rows = table("ranking");
  const body = legendTable(parent, "Model", ["IPA", "Gap to the leader", "AUC", ""]);
  for (const row of rows) {
    const line = legendRow(body, row.model, models.indexOf(row.model));
    line.className = row.recommended === "yes" ? "chosen" : "";
    add(add(line, "td", {}, figure(row.ipa)), "small", {}, between(row.lower, row.upper));
    add(add(line, "td", {}, figure(row.gap)), "small", {}, between(row.gap_lower, row.gap_upper));
    add(line, "td", {}, figure(row.auc));
    add(line, "td", {}, row.recommended === "yes" ? `${row.verdict}, recommended` : row.verdict);
  }
  note(parent, `IPA is ${metrics.ipa.meaning.replace("The", "the")} Each figure is a mean over the times and horizons, with its 95% interval. `
    + "The leader was picked on these same patients, so its figure is a little flattered.");
}

function patients() {
  const rows = table("table_one");
  if (rows.length === 0) return;
  const parent = section("Patients");
  plainTable(parent, ["Flow", "Patients", "Left out"], table("flow").map((row, i) => [row.rule, countIn(row, "patients"), i === 0 ? "" : countIn(row, "left_out")]));

  const groups = table("cohort");
  const inGroups = (cell) => groups.map((group) => cell(group.patients, group));
  const counted = (row) => (row.patients === null ? countIn(row, "patients") : `${countIn(row, "patients")} (${inHundred(row.share)})`);
  const cellOf = (variable, level) => (group) => {
    const row = rows.find((other) => other.variable === variable && other.level === level && other.group === group);
    if (!row) return "0";
    if (level !== null) return counted(row);
    return row.median === null ? "" : `${short(row.median)} (${short(row.q1)} to ${short(row.q3)})`;
  };
  const lines = distinct(rows, "variable").flatMap((variable) => distinct(rows.filter((row) => row.variable === variable), "level")
    .filter((level) => level !== "(missing)").map((level) => [level === null ? variable : `${variable}: ${level}`, ...inGroups(cellOf(variable, level))]));
  add(parent, "h3", {}, "Table 1");
  note(parent, "Each input at the first time of prediction: the median and quartiles, or the count and share.");
  plainTable(parent, ["", ...inGroups((name) => name)], [
    ["Patients", ...inGroups((_, group) => countIn(group, "count"))],
    ["Deaths", ...inGroups((_, group) => countIn(group, "deaths"))],
    ["Median follow-up, days", ...inGroups((_, group) => group.median_follow_up?.toLocaleString("en") ?? "not reached")],
    ...lines,
  ]);

  add(parent, "h3", {}, "Missing values");
  const incomplete = distinct(rows.filter((row) => row.level === "(missing)" && row.patients !== 0), "variable");
  if (incomplete.length === 0) return note(parent, "No input was missing at the first time of prediction.");
  plainTable(parent, ["", ...inGroups((name) => name)], incomplete.map((variable) => [variable, ...inGroups(cellOf(variable, "(missing)"))]));
}

function sampleSize() {
  const rows = table("sample_size");
  if (rows.length === 0) return;
  const parent = section("Sample size");
  note(parent, "The fewest training patients by Riley's criteria, for each model's parameters and the assumed Cox-Snell R². They are made for regression, so take them as a floor for trees, networks and a searched panel.");
  const verdict = (row) => (row.needed === null ? "" : row.patients >= row.needed ? "enough" : "too few");
  plainTable(parent, ["Model", "Parameters", "Assumed R²", "Needed", "In training", ""],
    rows.map((row) => [row.model, row.parameters, short(row.r2), row.needed?.toLocaleString("en") ?? "", countIn(row, "patients"), verdict(row)]));
}

function fullModels() {
  const isFinal = table("final_coefficients").length > 0;
  const all = table(isFinal ? "final_coefficients" : "coefficients");
  if (table("cohort").length === 0 || all.length + table("weights").length === 0) return;
  const parent = section("The models");
  for (const model of distinct(table("weights"), "model")) {
    add(parent, "h3", {}, `The weights in ${model}, as it was judged`);
    plainTable(parent, ["Member", "Weight"], table("weights").filter((row) => row.model === model).map((row) => [row.member, inHundred(row.weight)]));
  }
  if (all.length === 0) return;
  add(parent, "h3", {}, "Coefficients");
  note(parent, `${isFinal ? "Of the final models, fitted to all the development patients. " : ""}A positive one means more risk. Baseline hazards, varying effects, trees and networks are in the model files that prognosa run saves.`);
  withChoices(parent, [modelChoice(all)], (area, _, ofModel) => {
    const span = (row) => (row.horizon ? `within ${duration(row.horizon)}` : Number.isFinite(row.period) ? `from ${duration(row.period)}` : "any time");
    const exact = (value) => value?.toPrecision(4) ?? "";
    plainTable(area, ["Term", "Death", "Estimate", "95% interval"],
      all.filter(ofModel).map((row) => [row.term, span(row), exact(row.estimate), Number.isFinite(row.lower) ? `${exact(row.lower)} to ${exact(row.upper)}` : ""]));
  });
}
