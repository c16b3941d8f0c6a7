// What the pages are made of. Text from a model or a patient only ever becomes a text node or an attribute's value.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter((child) => child !== null && child !== undefined && child !== false));
  return element;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const byId = (id) => document.getElementById(id);
const hint = (text) => html("p", { class: "hint" }, text);
const warning = (text) => html("p", { class: "alert", role: "alert" }, text);
const part = (title, attributes, ...children) => html("section", attributes, html("h2", {}, title), ...children);

let idsMade = 0;
const newId = () => `control-${++idsMade}`;

function grid(headings, rows) {
  const head = html("thead", {}, html("tr", {}, headings.map((heading) => html("th", { scope: "col" }, heading))));
  const body = html("tbody");
  for (const cells of rows) body.append(html("tr", {}, cells.map((cell, i) => html("td", { "data-heading": headings[i] }, cell))));
  return html("div", { class: "scroll" }, html("table", {}, head, body));
}

// The link's token is kept for this tab alone, and taken out of the address bar.
function takeToken() {
  if (!location.hash.startsWith("#token=")) return false;
  sessionStorage.setItem("token", location.hash.slice("#token=".length));
  history.replaceState(null, "", location.pathname);
  return true;
}

async function ask(path, body) {
  const token = sessionStorage.getItem("token");
  const headers = { ...(token && { Authorization: `Bearer ${token}` }), ...(body && { "Content-Type": "application/json" }) };
  const response = await fetch(path, { method: body ? "POST" : "GET", headers, body: body && JSON.stringify(body) }).catch(() => {
    throw new Error("the server does not answer. It may have been stopped.");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}
