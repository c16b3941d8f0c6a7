#include "arrow_stream.h"
#include "bindings.h"

namespace nb = nanobind;

namespace prognosa::python {
namespace {

/// `api::Frame` points to an incomplete type, which nanobind cannot bind.
struct Frame {
  api::Frame frame;
};

Frame read_stream(const nb::capsule& capsule, const std::vector<std::string>& factors) {
  ArrowArrayStream* stream = stream_in(capsule);
  const nb::gil_scoped_release without_gil;
  return {api::frame_of(stream, factors)};
}

void set_tables(api::Call& call, const std::string& key, const std::map<std::string, Frame>& frames) {
  api::Tables tables;
  for (const auto& [name, held] : frames) tables[name] = held.frame;
  call.tables[key] = std::move(tables);
}

}  // namespace

void bind_call(nb::module_& module) {
  nb::class_<Frame>(module, "Frame").def(nb::new_(&read_stream), nb::arg("stream"), nb::arg("factors"));

  nb::class_<api::Call>(module, "Call")
      .def(nb::init<>())
      .def_rw("task", &api::Call::task)
      .def_rw("arguments", &api::Call::arguments)
      .def_rw("options", &api::Call::options)
      .def_rw("models", &api::Call::models)
      .def("set_tables", &set_tables, nb::arg("key"), nb::arg("frames"));
}

}  // namespace prognosa::python
