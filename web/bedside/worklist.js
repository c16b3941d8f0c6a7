// The weekly list.

function listSummary({ date, horizon, threshold, since, ...counts }) {
  const others = [["over_cap", "over the cap"], ["unscored", "not scored"], ["below_threshold", "under the threshold"], ["skipped", "skipped"]];
  const told = others.filter(([name]) => counts[name] > 0).map(([name, text]) => `${counts[name].toLocaleString("en")} ${text}`);
  return [
    html("p", { class: "sentence", tabindex: -1 }, `On ${date}, ${plural(counts.listed, "patient")} ${counts.listed === 1 ? "is" : "are"} listed with a risk of ${short(100 * threshold)}% or more within ${span(horizon)}.`),
    html("p", {}, `${told.length > 0 ? `Others: ${told.join(", ")}. ` : ""}Changes are since ${since}, in deaths per 100.`),
    warning("Absence from the list is not safety: many patients' risk stays low until their last weeks."),
  ];
}

// Long tables grow on request, since a cohort may have thousands over the threshold.
function growingGrid(columns, rows, shown = 50) {
  const area = html("div", {}, grid(columns.map(([heading]) => heading), rows.slice(0, shown).map((row) => columns.map(([, cell]) => cell(row)))));
  const more = () => area.replaceWith(growingGrid(columns, rows, 4 * shown));
  if (rows.length > shown) area.append(html("button", { type: "button", class: "plain", click: more }, `Show more of the ${rows.length.toLocaleString("en")}`));
  return area;
}

function showList(area, list, open) {
  const inputs = new Map(list.patients.map((patient) => [patient.id, patient]));
  const named = (row) => (inputs.has(row.patient_id) ? html("button", { type: "button", class: "plain", click: () => open(inputs.get(row.patient_id)) }, row.patient_id) : row.patient_id);
  const all = [...list.worklist, ...list.over_cap, ...list.unscored];
  const lead = [["Patient", named], ...(all.some((row) => row.appointment) ? [["Appointment", (row) => row.appointment]] : [])];
  const scored = [...lead, ["Risk", (row) => html("b", {}, percent(row.risk))],
    ["Change", (row) => [row.change === null ? "" : `${points(row.change)} `, row.status === "new" && html("span", { class: "flag" }, "new")].filter(Boolean)],
    ["Main reasons", (row) => row.reasons], ["Note", (row) => row.note]];
  const clinicians = [...new Set(all.map((row) => row.clinician))].filter(Boolean).sort();
  const choice = html("select", { name: "clinician" }, html("option", { value: "" }, "Everybody"), clinicians.map((name) => html("option", { value: name }, name)));
  const tables = html("div");
  const redraw = () => {
    const section = (id, title, columns, table) => {
      const rows = table.filter((row) => choice.value === "" || row.clinician === choice.value);
      const shown = choice.value === "" && rows[0]?.clinician ? [...columns.slice(0, 1), ["Clinician", (row) => row.clinician], ...columns.slice(1)] : columns;
      return rows.length === 0 ? [] : [part(title, { id }, growingGrid(shown, rows))];
    };
    tables.replaceChildren(
      ...section("listed", "Over the threshold", scored, list.worklist),
      ...section("unscored", "Could not be scored, which does not mean a low risk", [...lead, ["Why", (row) => row.note]], list.unscored),
      ...section("over-cap", "Over the threshold, and past the cap", scored, list.over_cap),
      ...section("left", "On the previous list, and not on this one", [["Patient", named], ["Why", (row) => row.note]], list.left ?? []));
  };
  choice.addEventListener("change", redraw);
  redraw();
  area.replaceChildren(...listSummary(list.summary[0]), ...list.warnings.map((text) => hint(text)), clinicians.length > 0 ? html("div", { class: "change" }, labelled("Clinician", "", choice), html("div"), html("div")) : "", tables);
}
