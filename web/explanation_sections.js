// The report's section on what drives a model.

function effectCurves(parent, rows, scale) {
  if (rows.length === 0) return;
  add(parent, "h3", {}, "Effect curves");
  note(parent, "The mean prediction if everybody had the value, with all else as it is. They show what the model does, and not what changing a value would do.");
  const y = { field: "estimate", type: "quantitative", title: scale, axis: { format: ".3~r" }, scale: { domain: [Math.min(0, ...distinct(rows, "estimate")), Math.max(...distinct(rows, "estimate"))] } };
  const charts = distinct(rows, "term").filter((term) => rows.filter((row) => row.term === term).length > 1).map((term) => {
    const values = rows.filter((row) => row.term === term);
    const x = values[0].level === null ? { field: "value", type: "quantitative", scale: { zero: false, nice: false, padding: 8 }, axis: { tickCount: 4 } }
      : { field: "level", type: "nominal", axis: { labelAngle: values.length > 3 ? -35 : 0, labelLimit: 90 } };
    return { data: { values }, width: 180, height: 140, mark: { type: values[0].level === null ? "line" : "circle", point: true, color: palette[0], opacity: 1 }, encoding: { x: { ...x, title: term }, y } };
  });
  draw(add(parent, "figure"), { concat: charts, columns: Math.max(1, Math.floor(page.clientWidth / 255)) });
}

function drivers() {
  const all = [...table("permutation_importance"), ...table("effect_curves")];
  if (all.length === 0) return;
  const isScore = table("permutation_importance").length > 0 && table("permutation_importance").every((row) => row.ipa_lost === null);
  const horizons = distinct(all, "horizon");
  withChoices(section("What drives the risk"), [modelChoice(all), timeChoice(all), { ...targetChoice(all), first: horizons.at(-1) }], (area, _, matches) => {
    const rows = table("permutation_importance").filter(matches).slice(0, 20).map((row) => ({ ...row, series: "", estimate: isScore ? row.auc_lost : row.ipa_lost }));
    if (rows.length > 0) {
      note(area, "What the model loses when an input is shuffled among the patients. Inputs that move together can stand in for each other, and so seem to matter less.");
      chart(area, forestChart, rows, { series: [""], xTitle: isScore ? "AUC lost" : "IPA lost", reference: 0 });
    }
    effectCurves(area, table("effect_curves").filter(matches), isScore ? "Mean score" : "Mean risk");
  });
}
