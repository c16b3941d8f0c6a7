// The risk that goes with another record, beside the patient's own.

const describeChange = (change) => ("add" in change ? `${change.add} more ${change.name}` : `${change.name} ${change.set}`);

function whatIfResult(view) {
  const [[now], [then]] = [atHorizon(view, "predictions"), atHorizon(view, "what_if")];
  if (!then) return null;
  const changes = view.changes.map(describeChange).join(", ");
  if (then.risk === null) return warning(`With ${changes} there is no risk. ${sentence(then.note)}`);
  return html("div", { role: "status" },
    html("p", { id: "what-if", "data-risk": then.risk }, `With ${changes}, the risk within ${span(view.horizon)} is `, html("b", {}, percent(then.risk)), ` in place of ${percent(now.risk)}.`),
    then.note && then.note !== now.note && hint(sentence(then.note)));
}

function whatIf(view, redraw) {
  if (atHorizon(view, "predictions")[0].risk === null) return null;
  const { inputs: all } = view.model;
  const [holder, fault] = [html("div"), faultLine()];
  const choice = html("select", { name: "what-if-input" }, all.map((input) => html("option", { selected: input.name === view.changes.at(-1)?.name }, input.name)));
  const offer = () => {
    const input = all[choice.selectedIndex];
    holder.replaceChildren(labelled(input.kind === "event" ? "Had more" : "Were", input.unit, valueControl(input, { name: "what-if-value" })));
  };
  choice.addEventListener("change", offer);
  offer();
  const apply = async (changes) => {
    try {
      const answer = await ask(`models/${view.model.name}/prognosis`, { patient: view.patient, horizons: view.model.horizons, what_if: changes });
      if (!holder.isConnected) return;
      Object.assign(view, { answer, changes });
      redraw().querySelector("[name=what-if-value]").focus();
    } catch (error) {
      fault.textContent = sentence(error.message);
    }
  };
  const submit = (event) => {
    event.preventDefault();
    const [input, value] = [all[choice.selectedIndex], readValue(holder.querySelector("input, select"), fault)];
    if (value !== undefined) apply([...view.changes.filter((change) => change.name !== input.name), { name: input.name, [input.kind === "event" ? "add" : "set"]: value }]);
  };
  return part("What if", { class: view.changes.length === 0 && "screen-only" },
    html("form", { class: "change", autocomplete: "off", submit }, labelled("Input", "", choice), holder, html("button", {}, "Compare")), fault, whatIfResult(view),
    view.changes.length > 0 && html("button", { type: "button", class: "plain", click: () => apply([]) }, "Undo the changes"),
    hint("This is the risk of patients who had such a record. It is not the effect of a treatment."));
}
