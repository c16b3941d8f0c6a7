// The page's few figures are drawn by hand: a chart library would need a laxer security policy.

function hundredFigures(risk) {
  const dead = outOfHundred(risk);
  const person = "a3 3 0 1 0 0.01 0zm-5 18v-7a4 4 0 0 1 4-4h2a4 4 0 0 1 4 4v7z";
  const people = Array.from({ length: 100 }, (_, i) =>
    svg("path", { class: i < 100 - dead ? "alive" : "dead", d: `M${8 + 22 * (i % 10)} ${1 + 22 * Math.floor(i / 10)}${person}` }));
  return svg("svg", { viewBox: "0 0 216 220", role: "img", "aria-label": `100 figures: ${100 - dead} alive, and ${dead} who have died` }, people);
}

function roundStep(range, most) {
  const power = 10 ** Math.floor(Math.log10(range / most));
  return [1, 2, 3, 5, 10].map((factor) => factor * power).find((step) => range / step <= most);
}

// Rows: x, y and perhaps low and high. `other` is a second line, and `marks` are dots.
function lineChart({ rows, other = [], marks = [], ticks, top, xTitle, label }) {
  const [left, right, upper, lower] = [42, 388, 8, 196];
  const [first, last] = [rows[0].x, rows.at(-1).x];
  const x = (value) => (left + ((right - left) * (value - first)) / (last - first)).toFixed(1);
  const y = (value) => (lower - ((lower - upper) * Math.min(value, top)) / top).toFixed(1);
  const path = (along, field) => along.map((row) => `${x(row.x)},${y(row[field])}`).join(" ");
  const banded = rows.filter((row) => row.low !== null);
  const step = top === 1 ? 0.25 : roundStep(top, 5);
  const levels = Array.from({ length: Math.floor(top / step + 1e-9) + 1 }, (_, i) => i * step);
  return svg("svg", { viewBox: "0 0 400 240", role: "img", "aria-label": label },
    levels.flatMap((level) => [
      svg("line", { class: "grid", x1: left, x2: right, y1: y(level), y2: y(level) }),
      svg("text", { x: left - 6, y: y(level), dy: 4, "text-anchor": "end" }, `${Number((100 * level).toFixed(1))}%`),
    ]),
    ticks.map(([value, text, anchor = "middle"]) => svg("text", { x: x(value), y: lower + 18, "text-anchor": anchor }, text)),
    svg("text", { x: (left + right) / 2, y: lower + 38, "text-anchor": "middle" }, xTitle),
    banded.length > 1 && svg("polygon", { class: "band", points: `${path(banded, "high")} ${path(banded.toReversed(), "low")}` }),
    other.length > 1 && svg("polyline", { class: "line other", points: path(other, "y") }),
    svg("polyline", { class: "line", points: path(rows, "y") }),
    marks.map((row) => svg("circle", { class: "dot", cx: x(row.x), cy: y(row.y), r: 4 })));
}

function survivalCurve(curve, changed, marked) {
  const alive = (row) => ({ x: row.horizon, y: 1 - row.risk, low: row.upper === null ? null : 1 - row.upper, high: 1 - row.lower });
  const from = (rows) => [{ x: 0, y: 1, low: 1, high: 1 }, ...rows.filter((row) => row.risk !== null).map(alive)];
  const rows = from(curve);
  const end = rows.at(-1).x;
  const [size, unit] = end > 3.5 * year ? [year, "Years"] : end > 90 ? [month, "Months"] : end > 21 ? [7, "Weeks"] : [1, "Days"];
  const step = Math.max(1, roundStep(end / size, 7));
  const ticks = Array.from({ length: Math.floor(end / size / step) + 1 }, (_, i) => [i * step * size, String(i * step)]);
  const marks = marked.risk === null || marked.horizon > end ? [] : [alive(marked)];
  return lineChart({ rows, other: from(changed), marks, ticks, top: 1, xTitle: `${unit} from the date of the prognosis`, label: "The chance of being alive over time" });
}

function historyChart(visits, indexDate) {
  const rows = visits.map((row) => ({ x: row.at, y: row.risk, low: row.lower, high: row.upper }));
  const top = Math.min(1, 1.15 * Math.max(0.02, ...rows.map((row) => row.high ?? row.y)));
  const ticks = [[rows[0].x, addDays(indexDate, rows[0].x), "start"], [rows.at(-1).x, addDays(indexDate, rows.at(-1).x), "end"]];
  return lineChart({ rows, marks: rows, ticks, top, xTitle: "Visits", label: `The risk at each visit, from ${percent(rows[0].y)} to ${percent(rows.at(-1).y)}` });
}

function differenceBar(difference, largest) {
  const width = Math.max(1, (50 * Math.abs(difference)) / largest);
  return svg("svg", { class: "bar", viewBox: "0 0 100 14", "aria-hidden": "true" },
    svg("rect", { class: difference > 0 ? "up" : "down", x: difference > 0 ? 50 : 50 - width, y: 2, width, height: 10 }),
    svg("line", { class: "dead", x1: 50, x2: 50, y1: 0, y2: 14 }));
}
