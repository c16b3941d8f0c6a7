// The report's sections on what a fitted model looks like.

const modelChoice = (rows) => ({ field: "model", label: "Model", values: distinct(rows, "model") });

// A section with a menu of the models that have rows in `all`.
function forEachModel(all, title, text, show) {
  if (all.length === 0) return;
  const parent = section(title);
  note(parent, text);
  withChoices(parent, [modelChoice(all)], (area, _, ofModel) => show(area, all.filter(ofModel), ofModel));
}

function periodLabel(row) {
  const period = table("periods").find((p) => p.model === row.model && p.period === row.period);
  if (!period || (period.period === 0 && period.until === null)) return "any time";
  if (period.until === null) return `after ${duration(period.period)}`;
  return period.period === 0 ? `within ${duration(period.until)}` : `${duration(period.period)} to ${duration(period.until)}`;
}

const asRatios = (rows) => rows.map((row) => ({ ...row, series: periodLabel(row), estimate: row.hazard_ratio, lower: row.hr_lower, upper: row.hr_upper }));

function varyingEffects(area, rows, tests) {
  const { placed, xTitle } = alongTime(rows, "at");
  const series = distinct(rows, "series");
  add(area, "h3", {}, "Effects that change over the course of illness");
  chart(area, bandChart, placed.map((row) => ({ ...row, panel: row.term })), {
    series, seriesTitle: "Death", xTitle, yTitle: "Hazard ratio", reference: 1, logScale: true,
  });
  const described = tests.filter((test) => test.p !== null).map((test) => `${test.term}, ${pValue(test.p)}`);
  if (series.length === 1) note(area, `Tests that the effect is constant: ${described.join("; ")}.`);
}

function hazardRatios() {
  const all = [...table("coefficients"), ...table("effects")].filter((row) => (row.hazard_ratio ?? null) !== null);
  if (all.length === 0) return;
  const parent = section("Hazard ratios");
  note(parent, "How one unit more of a term multiplies the rate of death, with the others held fixed. These are associations: they do not say what changing a value would do.");
  const choice = modelChoice(all);
  withChoices(parent, [choice], (modelArea, _, ofModel) => {
    const periods = distinct(asRatios(all.filter(ofModel)), "series");
    const periodChoice = { field: "period", label: "Death", values: periods.length > 1 ? [...periods, "in every period"] : periods };
    withChoices(modelArea, [periodChoice], (area, { period }) => {
      const shown = (name) => asRatios(table(name).filter(ofModel)).filter((row) => row.series === period || !periods.includes(period));
      const [effects, constants] = [shown("effects"), shown("coefficients")];
      if (effects.length > 0) varyingEffects(area, effects, shown("tests"));
      if (constants.length === 0) return;
      if (effects.length > 0) add(area, "h3", {}, "Effects taken as constant");
      const kept = constants.filter((row) => row.se !== null || row.estimate !== 1);
      if (kept.length < constants.length) note(area, `The penalty removed ${constants.length - kept.length} of ${constants.length} coefficients.`);
      if (kept.length > 0) chart(area, forestChart, kept, { series: distinct(kept, "series"), seriesTitle: "Death", xTitle: "Hazard ratio" });
    });
  });
}

function oddsRatios() {
  const text = "How one unit more of a term multiplies the odds, with the others held fixed. These are associations: they do not say what changing a value would do.";
  forEachModel(table("coefficients").filter((row) => row.odds_ratio), "Odds ratios", text, (area, rows) => {
    const ratios = rows.map((row) => ({ term: row.term, series: row.horizon ? duration(row.horizon) : "", estimate: row.odds_ratio, lower: row.or_lower, upper: row.or_upper }));
    chart(area, forestChart, ratios, { series: distinct(ratios, "series"), seriesTitle: "Death within", xTitle: "Odds ratio" });
  });
}

function proportionalHazards() {
  const text = "Each term's log hazard ratio over spans of follow-up, from the mean of its scaled Schoenfeld residuals. If hazards are proportional, the band holds the dashed line, which is the fitted coefficient.";
  forEachModel(table("schoenfeld"), "Proportional hazards", text, (area, rows, ofModel) => {
    const { placed, xTitle } = alongTime(rows);
    const panel = (term) => {
      const test = table("tests").find((row) => ofModel(row) && row.term === term);
      return test && test.p !== null ? `${term} (${pValue(test.p)})` : term;
    };
    chart(area, bandChart, placed.map((row) => ({ ...row, series: "", panel: panel(row.term) })), {
      series: [""], xTitle, yTitle: "Log hazard ratio", referenceField: "constant", independentY: true,
    });
  });
}

function splineChoice() {
  const text = "A Royston-Parmar model draws survival as a smooth curve, where Cox's model takes steps. Both are shown for a patient whose terms are all at their means.";
  forEachModel(table("baseline"), "The smooth baseline", text, (area, rows, ofModel) => {
    const { placed, xTitle } = alongTime(rows);
    const curve = (series, field) => placed.map((row) => ({ x: row.x, series, estimate: row[field], isStep: field === "cox" && !hidesCounts }));
    chart(area, curveChart, [...curve("Cox", "cox"), ...curve("Royston-Parmar", "royston_parmar")], { series: ["Cox", "Royston-Parmar"], xTitle });

    const candidates = table("candidates").filter(ofModel);
    if (candidates.length < 2) return;
    add(area, "h3", {}, "The search for a scale and knots");
    note(area, "Lower is better. A candidate that did not reach its maximum has no point.");
    const points = ["aic", "bic"].flatMap((name) => candidates.map((row) => ({ panel: name.toUpperCase(), series: row.scale, x: row.knots, estimate: row[name] })));
    chart(area, bandChart, points, { series: distinct(points, "series"), seriesTitle: "Scale", xTitle: "Interior knots", isCount: true, yTitle: "Criterion" });
  });
}

function penaltyPath() {
  const text = "The cross-validated deviance at each size of penalty, with one standard error. The model takes the lowest.";
  forEachModel(table("path").filter((row) => row.deviance), "The choice of penalty", text, (area, rows) => {
    const points = rows.map(({ lambda, deviance, deviance_se: se, ...row }) => ({
      panel: row.horizon ? `Death within ${duration(row.horizon)}` : table("periods").length > 1 ? `Death ${periodLabel(row)}` : "", series: "", x: Math.log10(lambda), estimate: deviance, lower: deviance - se, upper: deviance + se,
    }));
    chart(area, bandChart, points, { series: [""], xTitle: "log10(lambda)", yTitle: "Deviance", independentY: true });
  });
}

function numbersAtRisk(parent) {
  const rows = table("at_risk");
  const times = distinct(rows, "time").sort((a, b) => a - b);
  const body = legendTable(parent, "At risk", times.map((time) => (time === 0 ? "Start" : duration(time))));
  distinct(rows, "group").forEach((group, g) => {
    const line = legendRow(body, group, g);
    for (const time of times) add(line, "td", {}, countIn(rows.find((row) => row.group === group && row.time === time) ?? { at_risk: 0 }, "at_risk"));
  });
}

function survivalCurves() {
  const rows = table("curves").filter((row) => "group" in row).map((row) => ({ ...row, series: row.group, isStep: !hidesCounts }));
  if (rows.length === 0) return;
  const series = distinct(rows, "series");
  const parent = section("Survival");
  if (hidesCounts) note(parent, "The curves are drawn through points that are several deaths apart, and the numbers at risk are rounded. A group with few patients, deaths or survivors is not shown, nor is a second whose total would reveal it.");
  const test = table("tests").find((row) => row.p !== null);
  note(parent, `Kaplan-Meier curves with 95% intervals.${test ? ` Log-rank test that the groups do not differ: ${pValue(test.p)}.` : ""}`);
  const { placed, xTitle } = alongTime(rows);
  chart(parent, curveChart, placed, { series, xTitle });
  numbersAtRisk(parent);

  const probit = "Normal: probit(1 - S)";
  const scales = {
    "Hazard: log(-log S)": (s) => Math.log(-Math.log(s)),
    "Odds: log((1 - S) / S)": (s) => Math.log((1 - s) / s),
    [probit]: (s) => 1 - s,
  };
  // JavaScript has no normal quantile, so the chart applies its own.
  const transform = [{ calculate: `datum.panel === "${probit}" ? quantileNormal(datum.estimate) : datum.estimate`, as: "estimate" }];
  const inner = rows.filter((row) => row.time > 0 && row.estimate > 0 && row.estimate < 1);
  const points = Object.entries(scales).flatMap(([panel, link]) => inner.map((row) => ({ panel, series: row.series, x: Math.log(row.time), estimate: link(row.estimate) })));
  const checks = section("Which scale fits");
  note(checks, "A model fits on the scale where the groups' curves are parallel. Where they are also straight, it needs no knots.");
  chart(checks, (...parts) => ({ ...bandChart(...parts), transform }), points, { series, xTitle: "log(days)", yTitle: null, independentY: true });
}
