// Numbers as a clinician would say them (Trevena et al. 2013): whole people, weeks and months, and never 0 or 100.

const month = 30.4375;
const year = 365.25;
const plural = (count, unit) => `${count} ${unit}${count === 1 ? "" : "s"}`;
const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}${text.endsWith(".") ? "" : "."}`;
const percent = (risk) => (risk < 0.001 ? "under 0.1%" : risk > 0.999 ? "over 99.9%" : `${(100 * risk).toFixed(1)}%`);
const short = (value) => value.toLocaleString("en", { maximumSignificantDigits: 4, useGrouping: false });
const points = (change) => `${change < 0 ? "−" : "+"}${Math.abs(100 * change).toFixed(1)}`;
const outOfHundred = (risk) => Math.min(99, Math.max(1, Math.round(100 * risk)));
const addDays = (date, days) => new Date(Date.parse(date) + Math.floor(days) * 86400000).toISOString().slice(0, 10);
const daysBetween = (from, to) => Math.round((Date.parse(to) - Date.parse(from)) / 86400000);

// A horizon is exact.
function span(days) {
  if (days % year === 0) return plural(days / year, "year");
  return days % month === 0 ? plural(days / month, "month") : plural(Number(days.toFixed(1)), "day");
}

// A time of survival is not. A bound is rounded down, so that it stays true.
function roughly(days, round = Math.round) {
  if (days < 14) return plural(Math.max(1, round(days)), "day");
  if (days < 70) return plural(round(days / 7), "week");
  return days < 3 * year ? plural(round(days / month), "month") : plural(round(days / year), "year");
}

function inHundred(risk, horizon) {
  const dead = outOfHundred(risk);
  const [alive, died] = risk < 0.005 ? ["99 or more", "1 or fewer has"] : risk >= 0.995 ? ["1 or fewer", "99 or more have"]
    : [`about ${100 - dead}`, `${dead} ${dead === 1 ? "has" : "have"}`];
  return `Of 100 people like this, ${alive} ${dead === 99 ? "is" : "are"} alive in ${span(horizon)} and ${died} died.`;
}

const withInterval = (row) => `${percent(row.risk)}${row.lower === null ? "" : ` (95% interval ${percent(row.lower)} to ${percent(row.upper)})`}`;
