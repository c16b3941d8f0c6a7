#include "bindings.h"

namespace nb = nanobind;

namespace prognosa::python {

void bind_descriptions(nb::module_& module) {
  nb::enum_<api::OptionKind>(module, "OptionKind")
      .value("flag", api::OptionKind::flag)
      .value("whole_number", api::OptionKind::whole_number)
      .value("number", api::OptionKind::number)
      .value("text", api::OptionKind::text)
      .value("list", api::OptionKind::list);

  nb::class_<api::OptionDescription>(module, "OptionDescription")
      .def_ro("name", &api::OptionDescription::name)
      .def_ro("kind", &api::OptionDescription::kind)
      .def_ro("value_name", &api::OptionDescription::value_name)
      .def_ro("fallback", &api::OptionDescription::fallback)
      .def_ro("help", &api::OptionDescription::help)
      .def_ro("group", &api::OptionDescription::group);

  nb::class_<api::TaskDescription>(module, "TaskDescription")
      .def_ro("name", &api::TaskDescription::name)
      .def_ro("arguments", &api::TaskDescription::arguments)
      .def_ro("summary", &api::TaskDescription::summary)
      .def_ro("details", &api::TaskDescription::details)
      .def_ro("options", &api::TaskDescription::options, nb::rv_policy::copy);

  module.def("tasks", &api::tasks);
}

}  // namespace prognosa::python
