// Builds the report's sections from whichever result tables the page holds.

const results = JSON.parse(document.getElementById("results").textContent);
const table = (name) => results[name] ?? [];
const page = document.getElementById("charts");
const models = distinct(table("metrics").length ? table("metrics") : table("models"), "model");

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
};

const units = [["year", 365.25], ["month", 30.4375], ["day", 1]];

function duration(days) {
  const [unit, size] = units.find(([, size]) => days >= size && days % size === 0) ?? units[2];
  const count = Number((days / size).toFixed(2));
  return `${count} ${unit}${count === 1 ? "" : "s"}`;
}

// A unit for an axis that runs up to `longest` days.
function axisUnit(longest) {
  const [unit, size] = units.find(([, size]) => longest >= 3 * size) ?? units[2];
  return { size, name: `${unit[0].toUpperCase()}${unit.slice(1)}s` };
}

const timeLabel = (at) => (at === null ? "all visits" : at === 0 ? "the index date" : duration(at));
const pValue = (p) => (p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(p < 0.1 ? 3 : 2)}`);

function add(parent, tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  parent.append(element);
  return element;
}

function section(title) {
  const made = add(page, "section");
  add(made, "h2", {}, title);
  return made;
}

// A menu for each choice that has several values, and an area that `show` fills again whenever one changes.
function withChoices(parent, choices, show) {
  const controls = add(parent, "div", { className: "controls" });
  const area = add(parent, "div");
  const chosen = {};
  const refresh = () => {
    area.replaceChildren();
    show(area, chosen, (row) => Object.keys(chosen).every((field) => row[field] === chosen[field]));
  };
  for (const { field, label, values, name = String, first = values[0] } of choices) {
    chosen[field] = first;
    if (values.length < 2) continue;
    const menu = add(add(controls, "label", {}, label), "select");
    for (const value of values) add(menu, "option", { selected: value === first }, name(value));
    menu.onchange = () => {
      chosen[field] = values[menu.selectedIndex];
      refresh();
    };
  }
  refresh();
}

const groupChoice = (rows) => ({ field: "group", label: "Patients", values: distinct(rows, "group") });

function chart(parent, make, rows, options) {
  if (!rows.some((row) => (row.estimate ?? row.predicted ?? null) !== null)) {
    return add(parent, "p", { className: "note" }, "There is no estimate here: too few patients died, or were followed this long.");
  }
  return draw(add(parent, "figure"), make(rows, page.clientWidth, options));
}

function warnIfApparent() {
  const flattered = distinct(table("metrics").filter((row) => row.validation.endsWith("apparent")), "model");
  if (flattered.length === 0) return;
  add(page, "p", { className: "alert" }, `Apparent results: ${flattered.join(", ")} had these patients, or some of them, in training. Expect worse on new patients.`);
}

function counts() {
  const cards = table("cohort").flatMap((row) => [[row.count, `${row.patients} patients`], [row.deaths, `deaths in ${row.patients}`]]);
  for (const row of table("summary")) cards.push([row.patients, "patients"], [row.patients_died, "of them died"], [row.snapshots, "snapshots"]);
  return cards;
}

function overview() {
  const parent = section("In brief");
  const cards = add(parent, "div", { className: "cards" });
  for (const [count, label] of counts()) add(add(cards, "div", { className: "card" }), "b", {}, count.toLocaleString("en")).after(label);

  const isAveraged = table("averages").length > 0;
  const all = table(isAveraged ? "averages" : "metrics");
  const rows = all.filter((row) => row.group === all[0].group);
  if (rows.length === 0) return;
  const present = distinct(rows, "metric");
  const leading = ["auc", "ipa"].filter((metric) => present.includes(metric));
  const everyHorizon = distinct(rows, "horizon");
  const horizons = everyHorizon.filter((_, i) => i % Math.ceil(everyHorizon.length / 4) === 0);
  for (const metric of leading.length ? leading : present.slice(0, 1)) {
    add(parent, "p", {}).append(Object.assign(document.createElement("b"), { textContent: `${metrics[metric].title}. ` }), metrics[metric].meaning);
    const grid = add(add(parent, "div", { className: "scroll" }), "table", { className: "overview" });
    const head = add(add(grid, "thead"), "tr");
    add(head, "th", {}, "Model");
    for (const horizon of horizons) add(head, "th", {}, `Death within ${duration(horizon)}`);
    models.forEach((model, m) => {
      const line = add(grid.tBodies[0] ?? add(grid, "tbody"), "tr");
      add(add(line, "td"), "span", { className: "swatch", style: `background: ${palette[m % palette.length]}` }).after(model);
      for (const horizon of horizons) {
        const row = rows.find((r) => r.model === model && r.metric === metric && r.horizon === horizon);
        const cell = add(line, "td", {}, row?.estimate?.toFixed(2) ?? "none");
        if (row && row.lower !== null) add(cell, "small", {}, `${row.lower.toFixed(2)} to ${row.upper.toFixed(2)}`);
      }
    });
  }
  add(parent, "p", { className: "note" }, `${isAveraged ? "Each figure is the mean over the times of prediction. " : ""}The small figures are 95% intervals.`);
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

function performance() {
  const all = table("metrics");
  if (all.length === 0) return;
  const metricChoice = { field: "metric", label: "Measure", values: distinct(all, "metric"), name: (metric) => metrics[metric].title };
  withChoices(section("Performance over time"), [metricChoice, groupChoice(all)], (area, chosen, matches) => {
    const { title, reference, meaning } = metrics[chosen.metric];
    add(area, "p", { className: "note" }, `${meaning} Bands are 95% intervals, and are left out where very few patients died.`);
    const { xTitle, placed } = overTime(all.filter(matches));
    chart(area, bandChart, placed, { series: models, xTitle, yTitle: title, reference });

    const gains = table("differences").filter((row) => matches(row) && row.versus === models[0]);
    if (gains.length === 0) return;
    add(area, "h3", {}, `Difference from ${models[0]}`);
    add(area, "p", { className: "note" }, "The models are compared on the same patients. Where a band leaves out 0, the difference is more than chance explains.");
    chart(area, bandChart, overTime(gains).placed, { series: models, xTitle, yTitle: `Difference in ${title}`, reference: 0 });
  });
}

function calibration() {
  const all = table("calibration");
  if (all.length === 0) return;
  const parent = section("Calibration");
  add(parent, "p", { className: "note" }, "Patients are put in tenths by their predicted risk. If the risks are right, each point lies near the dashed line. Bars are 95% intervals, and a small p is evidence that the risks are off.");
  const horizons = distinct(all, "horizon").sort((a, b) => a - b);
  const choices = [
    { field: "at", label: "Predicting at", values: distinct(all, "at"), name: timeLabel },
    { field: "horizon", label: "Death within", values: horizons, name: duration, first: horizons.at(-1) },
    groupChoice(all),
  ];
  withChoices(parent, choices, (area, _, matches) => {
    const panel = (model) => {
      const test = table("calibration_tests").find((row) => matches(row) && row.model === model);
      return test ? `${model} (${pValue(test.p)})` : model;
    };
    chart(area, calibrationChart, all.filter(matches).map((row) => ({ ...row, series: row.model, panel: panel(row.model) })), { series: models });
  });
}

function periodLabel(row) {
  const period = table("periods").find((p) => p.model === row.model && p.period === row.period);
  if (!period || (period.period === 0 && period.until === null)) return "any time";
  if (period.until === null) return `after ${duration(period.period)}`;
  return period.period === 0 ? `within ${duration(period.until)}` : `${duration(period.period)} to ${duration(period.until)}`;
}

const asRatios = (rows) => rows.map((row) => ({ ...row, series: periodLabel(row), estimate: row.hazard_ratio, lower: row.hr_lower, upper: row.hr_upper }));

function varyingEffects(area, rows, tests) {
  const unit = axisUnit(Math.max(...distinct(rows, "at")));
  const series = distinct(rows, "series");
  add(area, "h3", {}, "Effects that change over the course of illness");
  chart(area, bandChart, rows.map((row) => ({ ...row, panel: row.term, x: row.at / unit.size })), {
    series, seriesTitle: "Death", xTitle: `${unit.name} since the index date`, yTitle: "Hazard ratio", reference: 1, logScale: true,
  });
  const described = tests.filter((test) => test.p !== null).map((test) => `${test.term}, ${pValue(test.p)}`);
  if (series.length === 1) add(area, "p", { className: "note" }, `Tests that the effect is constant: ${described.join("; ")}.`);
}

function hazardRatios() {
  const all = [...table("coefficients"), ...table("effects")];
  if (all.length === 0) return;
  const parent = section("Hazard ratios");
  add(parent, "p", { className: "note" }, "How one unit more of a term multiplies the rate of death, with the others held fixed. These are associations: they do not say what changing a value would do.");
  const modelChoice = { field: "model", label: "Model", values: models.length ? models : [undefined], first: all.at(-1).model };
  withChoices(parent, [modelChoice], (modelArea, _, ofModel) => {
    const periods = distinct(asRatios(all.filter(ofModel)), "series");
    const periodChoice = { field: "period", label: "Death", values: periods.length > 1 ? [...periods, "in every period"] : periods };
    withChoices(modelArea, [periodChoice], (area, { period }) => {
      const shown = (name) => asRatios(table(name).filter(ofModel)).filter((row) => row.series === period || !periods.includes(period));
      const [effects, constants] = [shown("effects"), shown("coefficients")];
      if (effects.length > 0) varyingEffects(area, effects, shown("tests"));
      if (constants.length === 0) return;
      if (effects.length > 0) add(area, "h3", {}, "Effects taken as constant");
      chart(area, forestChart, constants, { series: distinct(constants, "series"), seriesTitle: "Death" });
    });
  });
}

function contents() {
  document.querySelectorAll("h2").forEach((heading, i) => {
    heading.id = `section-${i + 1}`;
    add(document.getElementById("contents"), "a", { href: `#${heading.id}` }, heading.textContent);
  });
}

for (const build of [warnIfApparent, overview, performance, calibration, hazardRatios, contents]) build();
