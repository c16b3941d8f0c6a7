// The report's sections on how well models predict.

const metrics = {
  auc: { title: "AUC", reference: 0.5, meaning: "The chance that a patient who died within the horizon was given a higher risk than one who lived. 0.5 is chance, and 1 is perfect." },
  ipa: { title: "IPA", reference: 0, meaning: "The index of prediction accuracy: how much of the error of giving everybody the same risk the model removes. 0 is no better than that, and 1 is perfect." },
  brier: { title: "Brier score", meaning: "The mean squared difference between risk and outcome. Lower is better." },
  scaled_brier: { title: "Scaled Brier score", reference: 0, meaning: "The Brier score against that of the mean risk. Higher is better, but it can reward a miscalibrated model." },
  discrimination_slope: { title: "Discrimination slope", reference: 0, meaning: "The mean risk of those who died, less that of those who lived." },
  c_harrell: { title: "Harrell's C", reference: 0.5, meaning: "The chance that of two patients, the one who died first had the higher risk." },
  c_uno: { title: "Uno's C", reference: 0.5, meaning: "Harrell's C, weighted so that it does not depend on censoring." },
  oe_ratio: { title: "Observed / expected", reference: 1, meaning: "The observed risk over the mean predicted risk. Above 1, the model is too hopeful." },
  calibration_slope: { title: "Calibration slope", reference: 1, meaning: "Below 1, high risks are too high and low risks too low. Above 1, risks are too alike." },
  ici: { title: "ICI", meaning: "The integrated calibration index: the mean distance between predicted and observed risk. Lower is better." },
  c_antolini: { title: "Antolini's C", reference: 0.5, meaning: "The chance that of two patients, the one who died first had the lower survival curve at that time. It has no horizon." },
  ibs: { title: "Integrated Brier score", meaning: "The Brier score, averaged over all of follow-up. Lower is better." },
};

function warnIfApparent() {
  const flattered = distinct(table("metrics").filter((row) => row.validation.endsWith("apparent")), "model");
  if (flattered.length === 0) return;
  add(page, "p", { className: "alert" }, `Apparent results: ${flattered.join(", ")} had these patients, or some of them, in training. Expect worse on new patients.`);
}

function counts() {
  const cards = table("cohort").flatMap((row) => [[countIn(row, "count"), `${row.patients} patients`], [countIn(row, "deaths"), `deaths in ${row.patients}`]]);
  if (table("cohort").length === 1) [cards[0][1], cards[1][1]] = ["patients", "of them died"];
  const total = (field) => table("medians").reduce((sum, row) => sum + row[field], 0).toLocaleString("en");
  if (table("medians").length > 0) cards.push([total("patients"), "patients in the groups shown"], [total("deaths"), "of them died"]);
  for (const row of table("summary").slice(-1)) cards.push([countIn(row, "patients"), "patients"], [countIn(row, "patients_died"), row.horizon ? `died within ${duration(row.horizon)} of a snapshot` : "of them died"], [countIn(row, "snapshots"), "snapshots"]);
  return cards;
}

function overview() {
  if (table("clusters").length > 0 || counts().length + table("metrics").length === 0) return;
  const parent = section("In brief");
  const cards = add(parent, "div", { className: "cards" });
  for (const [count, label] of counts()) add(add(cards, "div", { className: "card" }), "b", {}, count).after(label);
  for (const { advice } of table("recommendation")) add(add(parent, "p"), "b", {}, advice);
  if (table("ranking").length > 0) return leaderboard(parent);

  const isAveraged = table("averages").length > 0;
  const all = table(isAveraged ? "averages" : "metrics");
  const rows = all.filter((row) => row.group === all[0].group);
  if (rows.length === 0) return;
  const present = distinct(rows, "metric");
  const leading = ["auc", "ipa"].filter((metric) => present.includes(metric));
  for (const metric of leading.length ? leading : present.slice(0, 2)) {
    const everyHorizon = distinct(rows.filter((row) => row.metric === metric), "horizon");
    const horizons = everyHorizon.filter((_, i) => i % Math.ceil(everyHorizon.length / 6) === 0);
    add(parent, "p", {}).append(Object.assign(document.createElement("b"), { textContent: `${metrics[metric].title}. ` }), metrics[metric].meaning);
    const body = legendTable(parent, "Death within", horizons.map(duration));
    models.forEach((model, m) => {
      const line = legendRow(body, model, m);
      for (const horizon of horizons) {
        const row = rows.find((r) => r.model === model && r.metric === metric && r.horizon === horizon);
        const cell = add(line, "td", {}, row?.estimate?.toFixed(2) ?? (hidesCounts ? "too few" : "none"));
        if (row && row.lower !== null) add(cell, "small", {}, `${row.lower.toFixed(2)} to ${row.upper.toFixed(2)}`);
      }
    });
  }
  note(parent, `${isAveraged ? "Each figure is the mean over the times of prediction. " : ""}The small figures are 95% intervals.`);
}

// By the time of prediction with a panel for each horizon or, where there is one time, by horizon.
function overTime(rows) {
  const byHorizon = distinct(rows, "at").length === 1;
  const field = byHorizon ? "horizon" : "at";
  const unit = axisUnit(Math.max(...distinct(rows, field)));
  return {
    xTitle: byHorizon ? `Horizon (${unit.name.toLowerCase()})` : `${unit.name} since the index date`,
    placed: rows.map((row) => ({
      ...row,
      series: row.model,
      x: row[field] / unit.size,
      panel: byHorizon ? `Predicting at ${timeLabel(row.at)}` : `Death within ${duration(row.horizon)}`,
    })),
  };
}

// Many models would hide each other, so a section starts with the best few and the recommended one.
function withModels(parent, choices, show) {
  const leading = table("ranking").filter((row) => row.rank <= 3 || row.recommended === "yes").map((row) => row.model);
  const sets = models.length > 4 && leading.length > 0 ? ["leading", "all"] : ["all"];
  withChoices(parent, [...choices, { field: "shown", label: "Models", values: sets }], (area, chosen, matches) => {
    const shown = chosen.shown === "all" ? models : models.filter((model) => leading.includes(model));
    show(area, chosen, (row) => matches({ ...row, shown: chosen.shown }) && shown.includes(row.model), shown);
  });
}

function performance() {
  const all = table("metrics");
  if (all.length === 0) return;
  withModels(section("Performance over time"), [metricChoice(all), groupChoice(all)], (area, chosen, matches, models) => {
    const { title, reference, meaning } = metrics[chosen.metric];
    note(area, `${meaning} Bands are 95% intervals, and are left out where very few patients died.`);
    const rows = all.filter(matches);
    if (rows.every((row) => row.horizon === null && row.at === rows[0].at)) {
      return chart(area, forestChart, rows.map((row) => ({ ...row, term: row.model, series: "" })), { series: [""], xTitle: title, reference: reference ?? 0 });
    }
    const { xTitle, placed } = overTime(rows);
    if ("apparent" in all[0]) note(area, "Solid lines are cross-validated. Dashed lines are apparent: from the patients that the model was fitted to.");
    chart(area, bandChart, placed, { series: models, xTitle, yTitle: title, reference });

    const gains = table("differences").filter((row) => matches(row) && row.versus === models[0]);
    if (gains.length === 0) return;
    add(area, "h3", {}, `Difference from ${models[0]}`);
    note(area, "The models are compared on the same patients. Where a band leaves out 0, the difference is more than chance explains.");
    chart(area, bandChart, overTime(gains).placed, { series: models, xTitle, yTitle: `Difference in ${title}`, reference: 0 });
  });
}

const timeChoice = (rows) => ({ field: "at", label: "Predicting at", values: distinct(rows, "at"), name: timeLabel });
const metricChoice = (rows) => ({ field: "metric", label: "Measure", values: distinct(rows, "metric"), name: (metric) => metrics[metric].title });

function subgroups() {
  const all = table("metrics");
  if (distinct(all, "group").length < 2) return;
  const horizons = { field: "horizon", label: "Death within", values: distinct(all, "horizon").filter(Boolean), name: duration };
  withModels(section("Subgroups"), [metricChoice(all), timeChoice(all), { ...horizons, first: horizons.values.at(-1) }], (area, chosen, matches, models) => {
    const rows = all.filter((row) => matches({ ...row, horizon: row.horizon ?? chosen.horizon })).map((row) => ({ ...row, term: row.group, series: row.model }));
    chart(area, forestChart, rows, { series: models, xTitle: metrics[chosen.metric].title, reference: metrics[chosen.metric].reference ?? 0 });
  });
}

function rocCurves() {
  const all = [...table("roc"), ...table("cutoffs").map((row) => ({ ...row, isCutoff: true }))];
  if (table("roc").length === 0) return;
  const parent = section("ROC curves");
  note(parent, "The dot is the Youden cutoff, where sensitivity plus specificity is highest.");
  withChoices(parent, [timeChoice(all), groupChoice(all)], (area, _, matches) => {
    const rows = all.filter(matches).map((row, order) => ({
      panel: `Death within ${duration(row.horizon)}`, series: row.model, order, x: 1 - row.specificity, estimate: row.sensitivity, isCutoff: row.isCutoff,
    }));
    chart(area, rocChart, rows, { series: models });
  });
}

function meanRisks() {
  const all = table("mean_risks");
  if (distinct(all, "horizon").length < 5) return;
  const parent = section("Predicted and observed survival");
  note(parent, "Each model's mean prediction, against the Kaplan-Meier estimate and its 95% interval.");
  withChoices(parent, [timeChoice(all)], (area, _, matches) => {
    const { placed, xTitle } = overTime(all.filter((row) => matches(row) && row.predicted !== null));
    const predicted = placed.map((row) => ({ panel: row.group, series: row.model, x: row.x, estimate: 1 - row.predicted }));
    const alive = (risk) => (risk === null ? null : 1 - risk);
    const observed = placed.filter((row) => row.model === placed[0].model).map((row) => ({
      panel: row.group, series: "Kaplan-Meier", x: row.x, estimate: alive(row.observed), lower: alive(row.upper), upper: alive(row.lower), isStep: true,
    }));
    chart(area, curveChart, [...observed, ...predicted], { series: [...models, "Kaplan-Meier"], xTitle });
  });
}

function calibration() {
  const all = table("calibration");
  if (all.length === 0) return;
  const parent = section("Calibration");
  note(parent, "The line is the observed risk, smoothed, and the points are tenths of the patients. If the risks are right, both lie near the dashed line. Bars are 95% intervals, and a small p is evidence that the risks are off.");
  if (hidesCounts) note(parent, "A tenth with few deaths or few survivors is not drawn.");
  const horizons = distinct(all, "horizon").sort((a, b) => a - b);
  const evenest = table("mean_risks").filter((row) => horizons.includes(row.horizon) && row.group === all[0].group && row.at === all[0].at)
    .sort((a, b) => Math.abs(a.observed - 0.5) - Math.abs(b.observed - 0.5))[0];
  const choices = [
    timeChoice(all),
    { field: "horizon", label: "Death within", values: horizons, name: duration, first: evenest?.horizon },
    groupChoice(all),
  ];
  withModels(parent, choices, (area, _, matches) => {
    const panel = (model) => {
      const test = table("calibration_tests").find((row) => matches(row) && row.model === model);
      return Number.isFinite(test?.p) ? `${model} (${pValue(test.p)})` : model;
    };
    const rows = [...all.filter((row) => row.predicted !== null), ...table("calibration_curves").map((row) => ({ ...row, isSmooth: true }))];
    const inOrder = rows.filter(matches).sort((a, b) => models.indexOf(a.model) - models.indexOf(b.model));
    chart(area, calibrationChart, inOrder.map((row) => ({ ...row, series: row.model, panel: panel(row.model) })), { series: models });
  });
}

function decisionCurves() {
  const all = table("decision_curves");
  if (all.length === 0) return;
  const parent = section("Decision curves");
  note(parent, "The deaths found by flagging, less the false alarms weighted by the threshold's odds, for each patient. A model is of use where it is above both flagging everybody (grey) and nobody (dashed). Values below 0 are not drawn.");
  withModels(parent, [timeChoice(all), groupChoice(all)], (area, _, matches, models) => {
    const rows = all.filter(matches).flatMap((row) => {
      const { observed } = table("mean_risks").find((other) => matches(other) && other.horizon === row.horizon);
      const point = { panel: `Death within ${duration(row.horizon)}`, x: row.threshold };
      const everybody = observed - (1 - observed) * row.threshold / (1 - row.threshold);
      return [{ ...point, series: row.model, estimate: row.net_benefit }, { ...point, isEverybody: true, estimate: everybody }];
    });
    chart(area, decisionChart, rows.map((row) => ({ ...row, estimate: row.estimate < 0 ? null : row.estimate })), { series: models });
  });
}
