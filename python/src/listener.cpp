#include "bindings.h"

namespace nb = nanobind;

namespace prognosa::python {

api::Listener listener_of(nb::handle note, nb::handle warning, nb::handle progress) {
  api::Listener listener;
  if (!note.is_none()) listener.note = nb::cast<decltype(listener.note)>(note);
  if (!warning.is_none()) listener.warning = nb::cast<decltype(listener.warning)>(warning);
  if (!progress.is_none()) listener.progress = nb::cast<decltype(listener.progress)>(progress);
  listener.should_stop = [] {
    const nb::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    return false;
  };
  return listener;
}

void bind_listener(nb::module_& module) {
  nb::class_<api::Listener>(module, "Listener")
      .def(nb::new_(&listener_of), nb::arg("note") = nb::none(), nb::arg("warning") = nb::none(),
           nb::arg("progress") = nb::none());
}

}  // namespace prognosa::python
