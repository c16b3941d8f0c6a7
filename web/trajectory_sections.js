// The report's sections on trajectories, and the care that each cluster got.

const clusterNames = distinct(table("clusters"), "cluster");
const study = clusterNames.length ? table("summary")[0] : {};
const isToDeath = study.align === "death";
const daysTitle = `Days before ${isToDeath ? "death" : "the latest visit"}`;

function unforeseenDeaths(parent) {
  const low = table("clusters").find((row) => row.cluster === "unpredictable");
  if (!isToDeath) return;
  if (low) add(add(parent, "p"), "b", {}, `${countIn(low, "patients")} of ${countIn(study, "patients")} deaths (${inHundred(low.share)}) followed the unpredictable course.`);
  const late = table("unforeseen").findLast((row) => row.lead <= 30);
  if (!late) return;
  const lead = late.lead ? `${duration(late.lead)} before death` : "the day of death";
  add(parent, "p", {}, `Not seen coming: of the ${countIn(late, "seen")} who had a visit by ${lead}, ${countIn(late, "unwarned")} (${inHundred(late.share)}) had had none at or ${study.worse === "high" ? "over" : "under"} ${late.threshold}. `
    + `Another ${countIn(late, "not_yet_seen")} had had no visit in the window by then, and ${countIn(table("flow").at(-1), "left_out")} were left out by the rule "${table("flow").at(-1).rule}".`);
}

function trajectoryClusters() {
  if (clusterNames.length === 0) return;
  const parent = section("The kinds of trajectory");
  unforeseenDeaths(parent);
  const titled = (row) => {
    const cluster = table("clusters").find((other) => other.cluster === row.cluster);
    return { ...row, series: row.cluster, panel: `${row.cluster}: ${countIn(cluster, "patients")} patients (${inHundred(cluster.share)})` };
  };
  const options = { series: clusterNames, xTitle: daysTitle, yTitle: study.values };
  const visits = table("drawn_visits").map(titled);
  note(parent, `The line is the cluster's smoothed mean. The bands hold half, and four fifths, of its patients' fitted curves.${visits.length ? " Thin lines are single patients." : ""}`);
  chart(parent, courseChart, [...table("cluster_curves").map((row) => ({ ...titled(row), estimate: row.mean })), ...visits], options);
  if (visits.length === 0) return;
  add(parent, "h3", {}, "An extreme patient of each");
  note(parent, "The values at each visit, and the fitted curve with its 95% simultaneous band.");
  const examples = distinct(table("drawn_curves"), "drawn");
  const rows = [...table("drawn_curves"), ...visits.filter((row) => examples.includes(row.drawn))];
  chart(parent, courseChart, rows.map((row) => ({ ...row, series: row.cluster, panel: row.cluster })), { ...options, asPoints: true });
}

function trajectoryComponents() {
  if (clusterNames.length === 0) return;
  const parent = section("How the trajectories differ");
  note(parent, `Each patient's curve is the mean, plus a score times each of these eigenfunctions${study.transform === "none" ? "" : `, on the ${study.transform} scale`}.`);
  const functions = table("components").flatMap(({ component, fve }) => table("curves").filter((row) => row.curve === `fpc${component}`)
    .map((row) => ({ panel: `Component ${component}: ${inHundred(fve)} of the variance`, series: "", time: row.time, estimate: row.value })));
  chart(parent, courseChart, functions, { series: [""], xTitle: daysTitle, yTitle: null, reference: 0 });

  const isFlat = table("components").length === 1;
  const cells = table("score_cells").map((row) => ({ ...row, series: row.cluster }));
  const area = cells.length ? study.patients * (cells[0].fpc1_to - cells[0].fpc1_from) : 1;
  add(parent, "h3", {}, "The scores");
  note(parent, `${isFlat ? "Lines are the fitted clusters" : "Darker cells hold more patients, and each ellipse holds 95% of a fitted cluster"}. Cells with few patients are blank.`
    + (study.projected ? ` Dashed lines are the same for the ${countIn(study, "projected")} projected patients, who had no part in the fit.` : ""));
  chart(parent, scoreChart, [...cells, ...table("cluster_scores").flatMap((part) => outline(part, area))], { series: clusterNames, isFlat });
}

function clusterOdds(parent, rows, field) {
  const ratios = rows.map((row) => ({ ...row, term: row[field], series: row.cluster, estimate: row.odds_ratio }));
  chart(parent, forestChart, ratios, { series: clusterNames.slice(1), firstColour: 1, xTitle: `Odds ratio, ${clusterNames.length === 2 ? `${clusterNames[1]} ` : ""}against ${clusterNames[0]}` });
}

function endOfLifeCare() {
  if (table("rates").length === 0) return;
  const parent = section("Care");
  note(parent, `Odds ratios with 95% intervals, ${table("characteristics").length ? "adjusted" : "not adjusted"}. They are associations, and take each patient's cluster as known.`);
  clusterOdds(parent, table("outcomes"), "outcome");
  add(parent, "h3", {}, "Observed rates");
  const rates = table("rates").filter((row) => row.rate !== null).map((row) => ({ term: row.outcome, series: row.cluster, estimate: 100 * row.rate, lower: 100 * row.lower, upper: 100 * row.upper }));
  chart(parent, forestChart, rates, { series: clusterNames, xTitle: "Patients (%)", reference: 0 });
}

function clusterMembers() {
  const rows = table("characteristics").map((row) => ({ ...row, label: row.level === null ? `${row.term}, mean (SD)` : `${row.term}: ${row.level}` }));
  if (rows.length === 0) return;
  const parent = section("Who is in each cluster");
  const body = legendTable(parent, "", [...clusterNames, "Missing"]);
  const cell = (row) => (row.share !== null ? `${countIn(row, "patients")} (${inHundred(row.share)})` : row.mean === null ? countIn(row, "patients") : `${row.mean.toPrecision(3)} (${row.sd.toPrecision(2)})`);
  for (const label of distinct(rows, "label")) {
    const own = rows.filter((row) => row.label === label);
    const line = add(body, "tr");
    for (const text of [label, ...own.map(cell), own.map((row) => countIn(row, "missing")).join(", ")]) add(line, "td", {}, text);
  }
  if (table("membership").length === 0) return;
  add(parent, "h3", {}, "Each term's odds ratio, with the others held fixed");
  clusterOdds(parent, table("membership"), "term");
}
