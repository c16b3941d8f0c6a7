// What the report's sections are made of: its tables, menus, and words for times.

const results = JSON.parse(document.getElementById("results").textContent);
const table = (name) => results[name] ?? [];
for (const mark of table("small_counts")) table(mark.table)[mark.row][`${mark.column} mark`] = mark.text;
const hidesCounts = Number(document.body.dataset.minCount) > 1;
const countIn = (row, field) => row[field]?.toLocaleString("en") ?? row[`${field} mark`] ?? "hidden";
const inHundred = (share) => (share === null ? "hidden" : `${Number((100 * share).toFixed(1))}%`);
const short = (value) => (value === null ? "" : Number(value.toPrecision(3)).toLocaleString("en", { maximumSignificantDigits: 3 }));
const page = document.getElementById("charts");
const models = distinct(table("metrics").length ? table("metrics") : table("models"), "model");

const units = [["year", 365.25], ["month", 30.4375], ["day", 1]];

function duration(days) {
  if (days === null) return "all follow-up";
  const [unit, size] = units.find(([, size]) => days >= size && days % size === 0) ?? units[2];
  const count = Number((days / size).toFixed(2));
  return `${count} ${unit}${count === 1 ? "" : "s"}`;
}

// A unit for an axis that runs up to `longest` days.
function axisUnit(longest) {
  const [unit, size] = units.find(([, size]) => longest >= 4 * size) ?? units[2];
  return { size, name: `${unit[0].toUpperCase()}${unit.slice(1)}s` };
}

// The rows with `x`, their `field` in a unit that suits them, and the axis's title.
function alongTime(rows, field = "time") {
  const unit = axisUnit(Math.max(...distinct(rows, field)));
  return { placed: rows.map((row) => ({ ...row, x: row[field] / unit.size })), xTitle: `${unit.name} since the index date` };
}

const timeLabel = (at) => (at === null ? "all visits" : at === 0 ? "the index date" : duration(at));
const pValue = (p) => (p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(p < 0.1 ? 3 : 2)}`);

function add(parent, tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  parent.append(element);
  return element;
}

const note = (parent, text) => add(parent, "p", { className: "note" }, text);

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
    if (values.length === 1 && field === "model" && first !== undefined) add(controls, "span", {}, `${label}: ${first}`);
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
    return note(parent, `There is no estimate here: too few patients died, or were followed this long${hidesCounts ? ", or it would reveal a small count" : ""}.`);
  }
  return draw(add(parent, "figure"), make(rows, page.clientWidth, options));
}

// The body of a table whose rows start with a series' colour and name.
function legendTable(parent, corner, headings) {
  const grid = add(add(parent, "div", { className: "scroll" }), "table", { className: "overview" });
  const head = add(add(grid, "thead"), "tr");
  for (const heading of [corner, ...headings]) add(head, "th", {}, heading);
  return add(grid, "tbody");
}

// A table of text, with a row for each list of cells.
function plainTable(parent, headings, rows) {
  const body = legendTable(parent, headings[0], headings.slice(1));
  for (const cells of rows) {
    const line = add(body, "tr");
    for (const cell of cells) add(line, "td", {}, cell);
  }
  return body;
}

function legendRow(body, name, index) {
  const line = add(body, "tr");
  add(add(line, "td"), "span", { className: "swatch", style: `background: ${palette[index % palette.length]}` }).after(name);
  return line;
}
