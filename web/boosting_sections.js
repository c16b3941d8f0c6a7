// The report's sections on boosted trees.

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
  const text = "Minus the mean log-likelihood on held-out patients. The model keeps the rounds up to the lowest point.";
  forEachModel(table("learning"), "Early stopping", text, (area, rows) => {
    const points = rows.map((row) => ({ panel: row.horizon ? `Death within ${duration(row.horizon)}` : "", series: "", x: row.round, estimate: row.loss }));
    chart(area, bandChart, points, { series: [""], xTitle: "Rounds", yTitle: "Loss", independentY: true });
  });
}
