#include "bindings.h"

namespace nb = nanobind;

NB_MODULE(_core, module) {
  using namespace prognosa;
  nb::set_leak_warnings(false);  // a host such as Spark keeps objects alive past the end, which is no fault of ours
  python::bind_errors(module);
  python::bind_descriptions(module);
  python::bind_listener(module);
  python::bind_call(module);
  python::bind_answer(module);
  python::bind_cluster(module);

  const nb::call_guard<nb::gil_scoped_release> without_gil;
  module.def("version", &api::version);
  module.def("run", &api::run, nb::arg("call"), nb::arg("listener"), without_gil);
  module.def("save_model", &api::save_model, nb::arg("text"), nb::arg("path"), without_gil);
  module.def("load_model", &api::load_model, nb::arg("path"), without_gil);
}
