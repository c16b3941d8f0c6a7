// One patient's prognosis. `view` holds the model, the patient, the server's answer and the chosen horizon.

const atHorizon = (view, name) => (view.answer[name] ?? []).filter((row) => row.horizon === view.horizon);
const indexDateOf = (view) => view.patient.index_date ?? view.patient.date;
const mostInputsShown = 8;

function headline(view, redraw) {
  const [now] = atHorizon(view, "predictions");
  const choose = (horizon) => () => {
    view.horizon = horizon;
    redraw().querySelector("[aria-pressed=true]").focus();
  };
  const choices = html("div", { class: "choices", role: "group", "aria-label": "Look ahead by" },
    view.model.horizons.map((horizon) => html("button", { type: "button", "aria-pressed": String(horizon === view.horizon), click: choose(horizon) }, span(horizon))));
  const who = `${view.patient.id ? `Patient ${view.patient.id}, on` : "On"} ${view.patient.date}`;
  const title = html("h2", { tabindex: -1, id: "answer" }, `${who}${view.patient.index_date ? `, ${plural(daysBetween(view.patient.index_date, view.patient.date), "day")} after the index date` : ""}`);
  if (now.risk === null) return html("section", { class: "wide" }, title, choices, warning(`There is no risk to show, which does not mean that it is low. ${sentence(now.note)}`));
  return html("section", { class: "wide headline" },
    html("div", {}, title, choices, html("p", { class: "sentence" }, inHundred(now.risk, now.horizon)),
      html("p", { id: "risk", "data-risk": now.risk }, `The risk of death within ${span(now.horizon)} is ${withInterval(now)}.`),
      hint("Filled figures are alive, and hollow ones have died. Nobody can tell which this patient will be."),
      now.note && warning(sentence(now.note))),
    hundredFigures(now.risk));
}

function inputWarning(view) {
  const flagged = view.answer.inputs.filter((row) => row.status !== "ok");
  if (flagged.length === 0) return null;
  const named = flagged.slice(0, mostInputsShown).map((row) => `${row.name} (${row.status})`);
  const rest = flagged.length > named.length ? `, and ${flagged.length - named.length} more` : "";
  return html("div", { class: "wide" }, warning(`Check these inputs: ${named.join(", ")}${rest}.`));
}

function scenarios(view) {
  if (!view.answer.scenarios) return null;
  const [worst, low, , high, best] = view.answer.scenarios;
  const time = (row) => (row.time === null ? `more than ${roughly(row.more_than, Math.floor)}` : roughly(row.time));
  const card = (name, text, remark) => html("div", {}, name, html("b", {}, text), html("span", { class: "hint" }, remark));
  return part("How long might they live?", { class: "wide" }, html("div", { class: "scenarios" },
    card("Worst case", time(worst), worst.time === null ? "Under 10 in 100 have died by then." : "10 in 100 live less."),
    card("Typical", low.time === null || time(low) === time(high) ? time(low) : `${time(low)} to ${time(high)}`, "The middle 50 in 100."),
    card("Best case", time(best), best.time === null ? "Past the time that the model can tell." : "10 in 100 live longer.")));
}

function curve(view) {
  if (!view.answer.curve) return null;
  const hasBand = view.answer.curve.some((row) => row.lower !== null);
  const legend = [hasBand ? "The band is the 95% interval." : "This model gives no interval.", view.answer.what_if_curve ? "The dashed line is the what-if." : ""];
  return part("The chance of being alive", {}, survivalCurve(view.answer.curve, view.answer.what_if_curve ?? [], atHorizon(view, "predictions")[0]), hint(legend.join(" ")));
}

function drivers(view) {
  if (atHorizon(view, "predictions")[0].risk === null) return null;
  const rows = atHorizon(view, "reasons").toSorted((a, b) => Math.abs(b.difference) - Math.abs(a.difference)).slice(0, 6);
  if (rows.length === 0) return part("What drives the risk", {}, hint("No input differs from a typical patient's, or the model's file describes none."));
  const cells = rows.map((row) => [row.input, `${row.value} (${row.typical})`, differenceBar(row.difference, Math.abs(rows[0].difference)), points(row.difference)]);
  return part("What drives the risk", {}, grid(["Input", "Value (typical)", "", "In 100"], cells), hint("How many more deaths in 100 than if that input alone were typical."));
}

function pastVisits(view) {
  if (!view.answer.history) return null;
  const visits = atHorizon(view, "history").filter((row) => row.risk !== null);
  const title = `The risk within ${span(view.horizon)} at past visits`;
  if (visits.length < 2) return part(title, {}, hint("Add earlier values to see how the risk has moved."));
  return part(title, {}, historyChart(visits, indexDateOf(view)));
}

function inputs(view) {
  const cells = (row) => [row.name, `${row.level ?? (row.value === null ? "" : `${short(row.value)} ${row.unit}`)}`,
    row.time === null ? "" : addDays(indexDateOf(view), row.time), row.status === "ok" ? "" : html("span", { class: "flag" }, row.status)];
  const rows = view.answer.inputs.toSorted((a, b) => (a.status === "ok") - (b.status === "ok"));
  const table = grid(["Input", "Value", "Date", ""], rows.map(cells));
  [...table.querySelectorAll("tbody tr")].slice(mostInputsShown).forEach((row) => row.classList.add("screen-only"));
  return part("What the model saw", {}, table, rows.length > mostInputsShown && hint(`A print shows ${mostInputsShown} of the ${rows.length} inputs.`),
    !view.model.updates && hint("This model reads only the values up to its own starting time. Later ones do not change its risk."));
}

function validation(model) {
  if (model.validations.length === 0) return part("Validation", {}, warning(model.validation));
  const names = { auc: "AUC", oe_ratio: "Observed / expected", calibration_slope: "Calibration slope" };
  const mostShown = 4;
  const rows = model.validations.filter((row) => row.metric in names && row.estimate !== null).slice(-mostShown).map((row) => [
    `${names[row.metric]}${row.at > 0 ? ` at ${span(row.at)}` : ""}`, row.horizon ? span(row.horizon) : "", `${row.estimate.toFixed(2)}${Number.isFinite(row.lower) ? ` (${row.lower.toFixed(2)} to ${row.upper.toFixed(2)})` : ""}`, row.snapshots ?? ""]);
  return part("Validation", {}, html("p", {}, model.validation), rows.length > 0 && grid(["Measure", "Within", "Value", "Patients"], rows));
}

function showPrognosis(area, view) {
  const redraw = () => showPrognosis(area, view);
  area.replaceChildren(html("div", { class: "sections" }, inputWarning(view), headline(view, redraw), scenarios(view), curve(view), whatIf(view, redraw),
    drivers(view), pastVisits(view), inputs(view), validation(view.model)),
  html("p", {}, html("button", { type: "button", class: "plain", click: () => print() }, "Print")));
  return area;
}
