// Saving charts and tables. Both are made in the page, from what it already holds.

function saveButton(parent, label, file, type, makeText) {
  const save = async () => {
    const href = URL.createObjectURL(new Blob([await makeText()], { type }));
    Object.assign(document.createElement("a"), { href, download: file.toLowerCase().replaceAll(" ", "-") }).click();
    URL.revokeObjectURL(href);
  };
  add(parent, "button", { type: "button", className: "save", onclick: save }, label);
}

// Text that a spreadsheet would run gets an apostrophe before it.
function csvCell(cell) {
  if (typeof cell !== "string") return cell ?? "";
  const inert = /^[=+\-@\t\r]/.test(cell) && Number.isNaN(Number(cell)) ? `'${cell}` : cell;
  return `"${inert.replaceAll('"', '""')}"`;
}

function csvOf(rows) {
  const fields = Object.keys(rows[0]).filter((field) => !field.endsWith(" mark"));
  const lines = [fields, ...rows.map((row) => fields.map((field) => row[field] ?? row[`${field} mark`]))];
  return lines.map((cells) => `${cells.map(csvCell).join(",")}\n`).join("");
}

function tableExports() {
  for (const details of document.querySelectorAll("details[data-table]")) {
    const name = details.dataset.table;
    saveButton(details, "Save as CSV", `${name}.csv`, "text/csv", () => csvOf(table(name)));
  }
}
