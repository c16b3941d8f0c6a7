// The report's sections on how trees and networks were trained.

const targetChoice = (rows) => ({ field: "horizon", label: "Death within", values: distinct(rows, "horizon"), name: duration });

function importance() {
  const text = "Each term's share of all that the trees' splits gained in training. Noise gains a little too, and terms that move together split their credit.";
  forEachModel(table("importance"), "What the trees use", text, (area, all) => {
    withChoices(area, [targetChoice(all)], (inner, _, matches) => {
      const rows = all.filter(matches).filter((row) => row.gain > 0);
      const shown = rows.slice(0, 20).map((row) => ({ term: row.term, series: "", estimate: 100 * row.share }));
      chart(inner, forestChart, shown, { series: [""], xTitle: "Share of the gain (%)", reference: 0 });
      if (rows.length > shown.length) note(inner, `${rows.length - shown.length} more terms have smaller shares.`);
    });
  });
}

function learningCurves() {
  const text = "The loss on held-out patients as training goes on. The model is kept as it was at the lowest point.";
  forEachModel(table("learning").filter((row) => row.loss !== null), "Early stopping", text, (area, rows) => {
    const points = rows.map((row) => ({ panel: row.horizon ? `Death within ${duration(row.horizon)}` : "", series: `${row.member ?? ""}`, x: row.epoch ?? row.round, estimate: row.loss }));
    chart(area, bandChart, points, { series: distinct(points, "series"), seriesTitle: "Network", xTitle: rows[0].epoch ? "Epochs" : "Rounds", yTitle: "Loss", independentY: true });
  });
}

// Rows: series, x and estimate.
function trialChart(rows, { xTitle, yTitle }) {
  const values = rows.map((row) => row.x);
  const isWide = Math.min(...values) > 0 && Math.max(...values) > 7 * Math.min(...values);
  return {
    data: { values: rows },
    width: 210,
    height: 170,
    mark: { type: "circle", size: 50, opacity: 0.75 },
    encoding: {
      x: { field: "x", type: "quantitative", title: xTitle, scale: { type: isWide ? "log" : "linear", zero: false, nice: false, padding: 10 }, axis: { format: ".4~g", tickCount: 4, grid: false } },
      y: { field: "estimate", type: "quantitative", title: yTitle, scale: { zero: false } },
      color: { field: "series", type: "nominal", title: null, scale: { domain: ["chosen", "all folds", "stopped early"], range: [palette[1], palette[0], "#b7c2cc"] } },
    },
  };
}

function tuning() {
  const text = "Each trial's cross-validated score, against each option that was searched. The best of many trials flatters itself, so judge the model on other patients.";
  forEachModel(table("trials"), "Tuning", text, (area, rows) => {
    const searched = Object.keys(rows[0]).filter((field) => !["model", "trial", "metric", "score", "folds", "chosen"].includes(field) && rows[0][field] !== null);
    const kind = (row) => (row.chosen === "yes" ? "chosen" : row.folds < 5 ? "stopped early" : "all folds");
    const ordered = [...rows.filter((row) => row.chosen !== "yes"), ...rows.filter((row) => row.chosen === "yes")];
    const charts = searched.map((field) => trialChart(ordered.map((row) => ({ series: kind(row), x: row[field], estimate: row.score })), { xTitle: field, yTitle: metrics[rows[0].metric].title }));
    draw(add(area, "figure"), { concat: charts, columns: Math.max(1, Math.floor(page.clientWidth / 300)) });
  });
}
