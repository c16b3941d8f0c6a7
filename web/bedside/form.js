// The form that a model's description makes. Each part gives its elements, and a `read` that adds to a patient.

function complain(control, fault, message) {
  control.setAttribute("aria-invalid", "true");
  control.setAttribute("aria-describedby", fault.id);
  fault.textContent = message;
}

// Undefined if the box is empty or wrong. A comma is refused, since 1,500 could mean two things.
function readNumber(control, fault) {
  const text = control.value.trim();
  if (/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?$/i.test(text)) return Number(text);
  if (text !== "") complain(control, fault, "Give a number, with a point for decimals and no unit.");
  return undefined;
}

function readDate(control, fault, latest) {
  if (!/^(19|20|21)\d\d-/.test(control.value)) complain(control, fault, "Give a whole date.");
  else if (latest && control.value > latest) complain(control, fault, "This is after the date of the prognosis.");
  return control.value;
}

const faultLine = () => html("p", { class: "fault", id: newId() });
const numberBox = (attributes) => html("input", { type: "text", inputmode: "decimal", ...attributes });
const rangeOf = (input) => [input.unit, input.least === null ? "" : `seen from ${short(input.least)} to ${short(input.greatest)}`].filter(Boolean).join(", ");

function valueControl(input, attributes, value) {
  if (input.levels.length === 0) return numberBox({ ...attributes, value });
  const isGiven = (level) => level.toLowerCase() === String(value).toLowerCase();
  const levels = value === undefined || input.levels.some(isGiven) ? input.levels : [...input.levels, value];
  return html("select", attributes, html("option", { value: "" }, "Not known"), levels.map((level) => html("option", { value: level, selected: isGiven(level) }, level)));
}

const readValue = (control, fault) => (control.tagName === "SELECT" ? control.value || undefined : readNumber(control, fault));

function labelled(text, remark, control, fault) {
  control.id = newId();
  return html("div", { class: "field" }, html("label", { for: control.id }, text, html("span", { class: "hint" }, remark)), control, fault);
}

function datePart(key, text, remark, value) {
  const [control, fault] = [html("input", { type: "date", name: key, value }), faultLine()];
  return { element: labelled(text, remark, control, fault), read: (patient) => (patient[key] = readDate(control, fault, patient.date)) };
}

function valuePart(input, given) {
  const [control, fault] = [valueControl(input, { name: input.name }, given.values?.[input.name]), faultLine()];
  return { element: labelled(input.name, rangeOf(input), control, fault), read: (patient) => (patient.values[input.name] = readValue(control, fault)) };
}

// Dated values of a measurement, or dates of an event, latest first.
function recordsPart(input, given, today) {
  const hasValues = input.kind === "measurement";
  const key = hasValues ? "measurements" : "events";
  const [rows, fault] = [html("div"), faultLine()];
  const addRow = ({ value, date } = {}) => rows.appendChild(html("div", { class: "record" },
    hasValues && numberBox({ name: input.name, "aria-label": `${input.name}, value`, value }),
    html("input", { type: "date", "aria-label": `${input.name}, date`, value: date })));
  const own = (given[key] ?? []).filter((record) => record.name === input.name).toSorted((a, b) => b.date.localeCompare(a.date));
  own.forEach(addRow);
  if (own.length === 0 && hasValues) addRow({ date: today });
  const more = html("button", { type: "button", class: "plain", click: () => addRow().firstChild.focus() }, hasValues ? `Add an earlier ${input.name}` : `Add a date of ${input.name}`);
  const remark = [rangeOf(input), hasValues && input.uses_history && "earlier values count too"].filter(Boolean).join("; ");
  const read = (patient) => {
    for (const { firstChild, lastChild } of rows.children) {
      const value = hasValues ? readNumber(firstChild, fault) : undefined;
      const isBlank = hasValues ? value === undefined : lastChild.value === "" && !lastChild.validity.badInput;
      if (!isBlank) patient[key].push({ name: input.name, date: readDate(lastChild, fault, patient.date), value });
    }
  };
  return { element: html("fieldset", {}, html("legend", {}, input.name, html("span", { class: "hint" }, remark)), rows, fault, more), read };
}

// An event that nobody entered would count as one that did not happen.
function confirmationPart(given) {
  const [box, fault] = [html("input", { type: "checkbox", name: "complete", checked: "events" in given }), faultLine()];
  const read = () => box.checked || complain(box, fault, "The model counts events, so confirm that none is left out.");
  return { element: html("div", {}, html("label", { class: "confirm" }, box, "These are all of the patient's events."), fault), read };
}

// Fills the form, and gives a function that reads its patient, or null after marking what is wrong.
function buildForm(form, model, given, today, clear) {
  const ofKind = (kind) => model.inputs.filter((input) => input.kind === kind);
  const parts = [
    datePart("date", "Date of the prognosis", "", given.date ?? today),
    ...(model.needs_index_date ? [datePart("index_date", "Index date", "the model's day 0", given.index_date)] : []),
    ...ofKind("value").map((input) => valuePart(input, given)),
    ...[...ofKind("measurement"), ...ofKind("event")].map((input) => recordsPart(input, given, given.date ?? today)),
    ...(ofKind("event").length > 0 ? [confirmationPart(given)] : []),
  ];
  if (model.needs_index_date && ofKind("value").length > 0) parts[1].element.append(hint("Values with no date, such as age, are as they were then."));
  form.replaceChildren(...parts.map((own) => own.element),
    html("div", { class: "actions" }, html("button", { class: "main" }, "Show the prognosis"), html("button", { type: "button", click: clear }, "Clear")));
  return () => {
    for (const control of form.querySelectorAll("[aria-invalid]")) control.removeAttribute("aria-invalid");
    for (const fault of form.querySelectorAll(".fault")) fault.textContent = "";
    const patient = { id: given.id, values: Object.create(null), measurements: [], events: [] };
    for (const own of parts) own.read(patient);
    const wrong = form.querySelector("[aria-invalid]");
    wrong?.focus();
    return wrong ? null : patient;
  };
}
