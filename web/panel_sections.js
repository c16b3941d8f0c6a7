// The report's sections on a search for lab panels.

function equations(parent, rows) {
  add(parent, "h3", {}, "Its equations");
  note(parent, `The log odds ${rows[0].balanced === null ? "of the score, which is no risk," : "of death"} are the intercept, plus each coefficient times its lab in the lab's own unit.`);
  const terms = distinct(rows, "term");
  const body = legendTable(parent, "Death within", terms);
  distinct(rows, "horizon").forEach((horizon, h) => {
    const line = legendRow(body, duration(horizon), h);
    for (const row of rows.filter((row) => row.horizon === horizon)) add(line, "td", {}, row.estimate.toPrecision(4));
  });
}

function panelSearch() {
  const all = table("panels");
  const text = "Every combination was fitted to some patients and ranked by its AUC on the others.";
  forEachModel(all, "The search for a panel", text, (area, rows, ofModel) => {
    const choice = table("choice").filter(ofModel);
    const chosen = choice.find((row) => row.chosen === "yes").terms;
    add(area, "p", {}, "Chosen for all horizons: ").append(Object.assign(document.createElement("b"), { textContent: chosen.replaceAll("+", " + ") }));
    withChoices(area, [{ field: "horizon", label: "Death within", values: distinct(rows, "horizon"), name: duration }], (inner, _, matches) => {
      const body = legendTable(inner, "Panel", ["Rank", "AUC", "Visits"]);
      for (const row of rows.filter(matches).slice(0, 25)) {
        const line = legendRow(body, row.terms.replaceAll("+", " + "), row.terms === chosen ? 0 : 6);
        for (const cell of [row.rank, row.auc.toFixed(3), countIn(row, "snapshots")]) add(line, "td", {}, cell);
      }
    });
    equations(area, table("coefficients").filter(ofModel));
    const sizes = table("sizes").filter(ofModel).map((row) => ({ panel: "", series: duration(row.horizon), x: row.size, estimate: row.auc }));
    if (distinct(sizes, "x").length < 2) return;
    add(area, "h3", {}, "What each further lab adds");
    chart(area, bandChart, sizes, { series: distinct(sizes, "series"), seriesTitle: "Death within", xTitle: "Labs in the best panel", yTitle: "AUC", isCount: true });
  });
}

function labTrends() {
  const text = "The darker a cell, the more of that time's visits had a value in its band. The top and bottom bands hold all beyond them. The line is the mean, with its 95% interval.";
  forEachModel(table("lab_means"), "The labs as death nears", text, (area, means, ofModel) => {
    const rows = [...table("lab_shares").filter(ofModel), ...means].map((row) => ({ ...row, panel: row.term, x: (row.from + row.to) / 2 }));
    chart(area, heatChart, rows, { xTitle: "Days before death" });
  });
}
