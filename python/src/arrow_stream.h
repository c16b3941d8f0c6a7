#pragma once

#include "bindings.h"

// Arrow's PyCapsule interface: https://arrow.apache.org/docs/format/CDataInterface/PyCapsuleInterface.html
namespace prognosa::python {

ArrowArrayStream* stream_in(const nanobind::capsule& capsule);
nanobind::capsule capsule_of(const Table& table);

}  // namespace prognosa::python
