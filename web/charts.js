// Vega-Lite charts of estimates with intervals. Users' text enters them only as data, never as a field or expression.

// Okabe and Ito's colours, which stay apart for people who are colour-blind, and then some of Tol's.
const palette = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#566574", "#882255", "#999933", "#332288", "#000000"];
const muted = "#566574";

const theme = {
  font: 'system-ui, -apple-system, "Segoe UI", Roboto, "Helvetica Neue", sans-serif',
  view: { stroke: null },
  axis: {
    labelColor: muted, titleColor: muted, titleFontWeight: 400, labelFontSize: 12, titleFontSize: 13, titlePadding: 8,
    gridColor: "#edf0f3", domainColor: "#b7c2cc", tickColor: "#b7c2cc", tickCount: 6, labelLimit: 260,
  },
  header: { labelFontSize: 14, labelFontWeight: 600, labelColor: "#1c2733", labelAnchor: "start", labelLimit: 320 },
  legend: { orient: "top", labelFontSize: 13, titleFontSize: 13, titleOrient: "left", titleColor: muted, titleFontWeight: 400,
            columns: 6, labelLimit: 320, symbolOpacity: 1, symbolType: "circle" },
};

const distinct = (rows, field) => [...new Set(rows.map((row) => row[field]))];

const hasIntervals = (rows) => rows.some((row) => Number.isFinite(row.lower));

// A model keeps its colour whichever others are drawn beside it.
const colourOf = (name, place) => palette[(models.includes(name) ? models.indexOf(name) : place) % palette.length];

function colourBy(series, title = null, firstColour = 0) {
  return { field: "series", type: "nominal", title, scale: { domain: series, range: series.map((name, i) => colourOf(name, i + firstColour)) }, legend: series.length > 1 ? {} : null };
}

function tooltip(fields) {
  return [{ field: "series", title: " " }, ...fields, { field: "lower", format: ".3f" }, { field: "upper", format: ".3f" }];
}

const guide = (channel, value) => ({
  transform: [{ aggregate: [{ op: "count", as: "rows" }] }],
  mark: { type: "rule", color: muted, strokeDash: [4, 4] },
  encoding: { [channel]: { datum: value, type: "quantitative" } },
});

const diagonal = (top) => ({
  ...guide("x", 0),
  encoding: { x: { datum: 0, type: "quantitative" }, y: { datum: 0, type: "quantitative" }, x2: { datum: top }, y2: { datum: top } },
});

// One panel for each value of `panel`, as many to a row as the page holds.
function inPanels(rows, pageWidth, shape, layer, independentY = false) {
  const panels = distinct(rows, "panel");
  const fitting = Math.max(1, Math.floor(pageWidth / 290));
  const columns = Math.ceil(panels.length / Math.ceil(panels.length / fitting));
  const width = Math.min(shape.widest, (pageWidth - 70) / columns - (independentY ? 66 : 24));
  return {
    data: { values: rows },
    facet: { field: "panel", type: "nominal", sort: panels, title: null },
    columns,
    spacing: 24,
    spec: { width, height: shape.height ?? width, layer },
    resolve: independentY ? { scale: { y: "independent" } } : {},
  };
}

// Rows: panel, series, x, estimate, lower, upper. A row with no estimate leaves a gap.
function bandChart(rows, pageWidth, { series, seriesTitle, xTitle, yTitle, isCount, reference, referenceField, logScale, independentY = logScale }) {
  const x = { field: "x", type: "quantitative", title: xTitle, scale: { zero: false, nice: false, padding: 8 }, axis: isCount ? { values: distinct(rows, "x"), format: "d" } : {} };
  const scale = logScale ? { type: "log", base: 2, nice: false, padding: 8 } : { zero: false };
  const y = (field) => ({ field, type: "quantitative", title: yTitle, scale, axis: logScale ? { format: ".3~r" } : {} });
  const color = colourBy(series, seriesTitle);
  const isLine = distinct(rows, "x").length > 1;
  const layer = [
    { mark: isLine ? { type: "area", opacity: 0.12 } : { type: "rule", opacity: 0.5, strokeWidth: 3 },
      encoding: { x, y: y("lower"), y2: { field: "upper" }, color } },
    { mark: { type: "line", strokeWidth: 2 }, encoding: { x, y: y("estimate"), color } },
    { mark: { type: "circle", size: distinct(rows, "x").length > 30 ? 10 : 32, opacity: 1 },
      encoding: { x, y: y("estimate"), color,
                  tooltip: tooltip([{ field: "x", title: xTitle, format: ".3~f" }, { field: "estimate", format: ".3f" }]) } },
  ];
  if (!hasIntervals(rows)) layer.shift();
  if (reference !== undefined) layer.unshift(guide("y", reference));
  if (referenceField) layer.push({ mark: { type: "rule", color: muted, strokeDash: [4, 4] }, encoding: { y: { ...y(referenceField), aggregate: "min" } } });
  if ("apparent" in rows[0]) layer.push({ mark: { type: "line", strokeWidth: 1.5, strokeDash: [5, 3] }, encoding: { x, y: y("apparent"), color } });
  return inPanels(rows, pageWidth, { widest: 620, height: 230 }, layer, independentY);
}

// Rows: series, x, estimate as a chance of being alive, and perhaps panel, lower, upper and isStep.
function curveChart(rows, pageWidth, { series, xTitle }) {
  const x = { field: "x", type: "quantitative", title: xTitle, scale: { nice: false } };
  const y = (field) => ({ field, type: "quantitative", title: "Alive", scale: { domain: [0, 1] }, axis: { format: "%" } });
  const color = colourBy(series);
  const line = (filter, interpolate) => ({ transform: [{ filter }], mark: { type: "line", strokeWidth: 1.8, interpolate }, encoding: { x, y: y("estimate"), color } });
  const isAlone = distinct(rows, "panel").length === 1;
  return inPanels(rows.map((row) => ({ panel: "", ...row })), pageWidth, { widest: 760, height: isAlone ? 320 : 200 }, [
    { mark: { type: "area", opacity: 0.13, interpolate: rows.some((row) => row.isStep) ? "step-after" : "linear" }, encoding: { x, y: y("lower"), y2: { field: "upper" }, color } },
    line("datum.isStep", "step-after"),
    ...(rows.every((row) => row.isStep) ? [] : [line("!datum.isStep", "linear")]),
  ].slice(hasIntervals(rows) ? 0 : 1));
}

// Rows: panel, series, predicted, observed, and either lower and upper, or isSmooth.
function calibrationChart(rows, pageWidth, { series }) {
  const highest = Math.max(0.01, ...rows.flatMap((row) => [row.predicted, row.observed ?? 0]));
  const top = Math.min(1, 1.25 * highest);
  const position = (field, title) => ({ field, type: "quantitative", title, scale: { domain: [0, top], nice: false }, axis: { format: "~%" } });
  const x = position("predicted", "Predicted risk");
  const color = { ...colourBy(series), legend: null };
  const tenths = [{ filter: "!datum.isSmooth" }];
  return inPanels(rows, pageWidth, { widest: 330 }, [
    diagonal(top),
    { transform: [{ filter: "datum.isSmooth" }], mark: { type: "line", strokeWidth: 2, clip: true }, encoding: { x, y: position("observed", "Observed risk"), color } },
    { transform: tenths, mark: { type: "rule", opacity: 0.45, strokeWidth: 1.5, clip: true },
      encoding: { x, y: position("lower", "Observed risk"), y2: { field: "upper" }, color } },
    { transform: tenths, mark: { type: "circle", size: 60, opacity: 1 },
      encoding: { x, y: position("observed", "Observed risk"), color,
                  tooltip: tooltip([{ field: "tenth" }, { field: "snapshots" }, { field: "deaths" },
                                    { field: "predicted", format: ".3f" }, { field: "observed", format: ".3f" }]) } },
  ]);
}

// Rows: panel, series, x as the threshold, and estimate as net benefit. That of flagging everybody has isEverybody.
function decisionChart(rows, pageWidth, { series }) {
  const x = { field: "x", type: "quantitative", title: "Risk at which a patient is flagged", axis: { format: "~%" } };
  const y = { field: "estimate", type: "quantitative", title: "Net benefit" };
  const chart = inPanels(rows, pageWidth, { widest: 520, height: 230 }, [
    guide("y", 0),
    { transform: [{ filter: "datum.isEverybody" }], mark: { type: "line", color: "#9aa7b3", strokeWidth: 3 }, encoding: { x, y } },
    { transform: [{ filter: "!datum.isEverybody" }], mark: { type: "line", strokeWidth: 2 }, encoding: { x, y, color: colourBy(series) } },
  ], true);
  return { ...chart, resolve: { scale: { x: "independent", y: "independent" } } };
}

// Rows: panel, series, order, x as 1 - specificity, estimate as sensitivity, and isCutoff.
function rocChart(rows, pageWidth, { series }) {
  const share = (field, title) => ({ field, type: "quantitative", title, scale: { domain: [0, 1] }, axis: { format: "%" } });
  const encoding = { x: share("x", "1 - specificity"), y: share("estimate", "Sensitivity"), color: colourBy(series) };
  return inPanels(rows, pageWidth, { widest: 280 }, [
    diagonal(1),
    { transform: [{ filter: "!datum.isCutoff" }], mark: { type: "line", strokeWidth: 2 }, encoding: { ...encoding, order: { field: "order" } } },
    { transform: [{ filter: "datum.isCutoff" }], mark: { type: "circle", size: 70, opacity: 1 }, encoding },
  ]);
}

// Rows: panel, and either from, to, low, high and share, or x, estimate, lower and upper. Time runs down to 0.
function heatChart(rows, pageWidth, { xTitle }) {
  const x = (field) => ({ field, type: "quantitative", title: xTitle, scale: { reverse: true, nice: false }, axis: { grid: false } });
  const y = (field) => ({ field, type: "quantitative", title: null, scale: { zero: false, nice: false }, axis: { grid: false } });
  const means = [{ filter: "isValid(datum.estimate)" }];
  return inPanels(rows, pageWidth, { widest: 420, height: 230 }, [
    { transform: [{ filter: "isValid(datum.share)" }], mark: "rect",
      encoding: { x: x("from"), x2: { field: "to" }, y: y("low"), y2: { field: "high" },
                  fill: { field: "share", type: "quantitative", scale: { scheme: "blues" }, legend: { title: "Share of visits", format: "%" } } } },
    { transform: means, mark: { type: "area", color: palette[1], opacity: 0.3 }, encoding: { x: x("x"), y: y("lower"), y2: { field: "upper" } } },
    { transform: means, mark: { type: "line", color: palette[1], strokeWidth: 2 }, encoding: { x: x("x"), y: y("estimate") } },
  ], true);
}

// Rows: term, series, estimate, lower, upper. They are ratios unless there is a `reference`.
function forestChart(rows, pageWidth, { series, seriesTitle, xTitle, reference, firstColour }) {
  const scale = reference === undefined ? { type: "log", base: 2 } : { zero: false };
  const x = (field) => ({ field, type: "quantitative", title: xTitle, axis: { format: ".3~r" }, scale: { ...scale, nice: false, padding: 16 } });
  const shared = {
    y: { field: "term", type: "nominal", sort: distinct(rows, "term"), title: null, axis: { labelFontSize: 13, ticks: false, labelPadding: 8 } },
    yOffset: { field: "series", sort: series },
    color: colourBy(series, seriesTitle, firstColour),
  };
  return {
    data: { values: rows },
    width: Math.min(pageWidth, 760),
    autosize: { type: "fit-x", contains: "padding" },
    height: distinct(rows, "term").length * (18 + 9 * series.length),
    layer: [
      guide("x", reference ?? 1),
      ...(hasIntervals(rows) ? [{ mark: { type: "rule", strokeWidth: 2 }, encoding: { ...shared, x: x("lower"), x2: { field: "upper" } } }] : []),
      { mark: { type: "circle", size: 55, opacity: 1 },
        encoding: { ...shared, x: x("estimate"), tooltip: tooltip([{ field: "estimate", title: xTitle, format: ".3f" }]) } },
    ],
  };
}

async function draw(figure, spec) {
  const { view } = await vegaEmbed(add(figure, "div"), spec, { mode: "vega-lite", actions: false, renderer: "svg", config: theme });
  const title = figure.closest("section")?.querySelector("h2").textContent ?? "chart";
  saveButton(figure, "Save as SVG", `${title}.svg`, "image/svg+xml", () => view.toSVG());
}
