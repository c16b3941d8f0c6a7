// Starts the page, and moves between the patient and the list.

async function start() {
  const site = await ask("models");
  const [form, area] = [byId("form"), byId("prognosis")];
  let model;
  let readForm;
  let turn = 0; // an answer that comes after the form has changed is dropped

  // A risk never stays beside inputs that it was not made from.
  const forget = () => {
    turn += 1;
    area.replaceChildren(html("p", { class: "empty" }, "Fill in what is known, and ask for the prognosis. Nothing is stored."), validation(model));
  };
  const showPage = (isList) => {
    [byId("patient").hidden, byId("list").hidden] = [isList, !isList];
    byId("to-list").setAttribute("aria-pressed", String(isList));
    byId("to-patient").setAttribute("aria-pressed", String(!isList));
  };
  const setPatient = (given) => {
    readForm = buildForm(form, model, given, site.date, () => setPatient({}));
    forget();
    showPage(false);
  };
  const answering = async (place, request, show) => {
    const own = ++turn;
    try {
      const answer = await request;
      if (own === turn) show(answer);
    } catch (error) {
      if (own === turn) place.replaceChildren(warning(sentence(error.message)));
    }
  };
  const prognose = () => {
    const patient = readForm();
    if (patient === null) return;
    answering(area, ask(`models/${model.name}/prognosis`, { patient, horizons: model.horizons }), (answer) => {
      showPrognosis(area, { model, patient, answer, horizon: model.horizon, changes: [] }).scrollIntoView();
      byId("answer").focus({ preventScroll: true });
    });
  };
  const openList = () => {
    showPage(true);
    byId("list").replaceChildren(html("p", { class: "empty" }, "Making the list…"));
    answering(byId("list"), ask(`models/${model.name}/worklist`), (list) => {
      showList(byId("list"), list, (patient) => {
        setPatient(patient);
        prognose();
      });
      byId("list").append(part("Validation", {}, html("p", {}, model.validation)));
    });
  };
  const setModel = (chosen) => {
    model = chosen;
    byId("list").replaceChildren();
    document.querySelector("footer").textContent = `${model.disclaimer} The model is ${model.name} (${model.family}).`;
    setPatient({});
  };

  form.addEventListener("input", forget);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    prognose();
  });
  byId("to-patient").addEventListener("click", () => showPage(false));
  byId("to-list").addEventListener("click", openList);
  document.querySelector("nav").hidden = !site.has_list;
  const choice = html("select", { name: "model", change: () => setModel(site.models[choice.selectedIndex]) }, site.models.map((own) => html("option", {}, own.name)));
  if (site.models.length > 1) byId("models").append(html("label", {}, "Model", choice));
  if (site.is_demo) byId("notices").append(warning("This is a demonstration, from a trial in primary biliary cholangitis that ended in the 1980s. The index date is entry to the trial. Do not use it for a patient."));
  setModel(site.models[0]);
}

takeToken();
addEventListener("hashchange", () => takeToken() && location.reload());
start().catch((error) => {
  byId("patient").hidden = true;
  byId("notices").append(warning(sentence(error.message)));
});
