// Charts of curves that run up to death, and of their scores.

const quantity = (field, title, more = {}) => ({ field, type: "quantitative", title, ...more });
const having = (field) => [{ filter: `isValid(datum.${field})` }];

// Rows: panel, series, time, and any of: estimate; lower and upper; p10, p25, p75 and p90; value with drawn.
function courseChart(rows, pageWidth, { series, xTitle, yTitle, reference, asPoints }) {
  const x = quantity("time", xTitle, { scale: { nice: false }, axis: { labelExpr: "abs(datum.value)" } });
  const y = (field) => quantity(field, yTitle, { scale: { zero: false } });
  const color = { ...colourBy(series), legend: null };
  const band = (low, high, opacity) => ({ transform: having(low), mark: { type: "area", opacity }, encoding: { x, y: y(low), y2: { field: high }, color } });
  const visits = asPoints ? { type: "point", size: 45, opacity: 1 } : { type: "line", strokeWidth: 0.7, opacity: 0.3 };
  const layers = {
    p10: band("p10", "p90", 0.12),
    p25: band("p25", "p75", 0.18),
    lower: band("lower", "upper", 0.15),
    value: { transform: having("value"), mark: visits, encoding: { x, y: y("value"), detail: { field: "drawn" }, color } },
    estimate: { transform: having("estimate"), mark: { type: "line", strokeWidth: 3 }, encoding: { x, y: y("estimate"), color } },
  };
  const used = Object.keys(layers).filter((field) => rows.some((row) => field in row)).map((field) => layers[field]);
  return inPanels(rows, pageWidth, { widest: 480, height: 260 }, reference === undefined ? used : [guide("y", reference), ...used]);
}

// Rows: series, and either a histogram's cell or a point of an outline: x, estimate, order and set.
function scoreChart(rows, pageWidth, { series, isFlat }) {
  const x = (field) => quantity(field, "Score on component 1", { axis: { grid: false } });
  const y = (field) => quantity(field, isFlat ? "Patients" : "Score on component 2", { axis: { grid: isFlat } });
  const color = colourBy(series);
  const shading = isFlat
    ? { y: y("patients"), y2: { datum: 0 }, opacity: { value: 0.35 } }
    : { y: y("fpc2_from"), y2: { field: "fpc2_to" }, opacity: quantity("patients", null, { scale: { type: "sqrt", range: [0.1, 0.85] }, legend: null }) };
  const dashes = { field: "set", type: "nominal", scale: { domain: ["fitted", "projected"], range: [[1, 0], [5, 4]] }, legend: null };
  return {
    data: { values: rows },
    width: Math.min(pageWidth, 680),
    height: 380,
    autosize: { type: "fit-x", contains: "padding" },
    layer: [
      { transform: having("patients"), mark: "rect", encoding: { x: x("fpc1_from"), x2: { field: "fpc1_to" }, ...shading, color } },
      { transform: having("order"), mark: { type: "line", strokeWidth: 2 }, encoding: { x: x("x"), y: y("estimate"), order: { field: "order" }, strokeDash: dashes, color } },
    ],
  };
}

// The ellipse that holds 95% of a normal cluster or, for one component, its density times `area`.
function outline(part, area) {
  const radius = Math.sqrt(-2 * Math.log(0.05));
  return Array.from({ length: 81 }, (_, order) => {
    const point = { series: part.cluster, set: part.set, order };
    if (part.fpc2 === undefined) {
      const z = (order - 40) / 12;
      return { ...point, x: part.fpc1 + z * part.fpc1_sd, estimate: (area * part.share * Math.exp((-z * z) / 2)) / (part.fpc1_sd * Math.sqrt(2 * Math.PI)) };
    }
    const angle = (order * Math.PI) / 40;
    return { ...point, x: part.fpc1 + radius * part.fpc1_sd * Math.cos(angle), estimate: part.fpc2 + radius * part.fpc2_sd * Math.cos(angle - Math.acos(part.correlation)) };
  });
}
