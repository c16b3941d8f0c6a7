#include "arrow_stream.h"

#include <arrow/c/abi.h>

namespace nb = nanobind;

namespace prognosa::python {
namespace {

constexpr const char* capsule_name = "arrow_array_stream";

void free_stream(void* pointer) noexcept {
  const std::unique_ptr<ArrowArrayStream> stream(static_cast<ArrowArrayStream*>(pointer));
  if (stream->release != nullptr) stream->release(stream.get());
}

}  // namespace

ArrowArrayStream* stream_in(const nb::capsule& capsule) {
  void* stream = PyCapsule_GetPointer(capsule.ptr(), capsule_name);
  if (stream == nullptr) throw nb::python_error();
  return static_cast<ArrowArrayStream*>(stream);
}

nb::capsule capsule_of(const Table& table) {
  nb::capsule capsule(new ArrowArrayStream{}, capsule_name, free_stream);
  ArrowArrayStream* stream = stream_in(capsule);
  {
    const nb::gil_scoped_release without_gil;
    api::export_table(table, stream);
  }
  return capsule;
}

}  // namespace prognosa::python
