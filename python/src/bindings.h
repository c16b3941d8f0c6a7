#pragma once

#include <nanobind/nanobind.h>
// Every file of the module must convert a type in the same way, so all get the same casters.
#include <nanobind/stl/function.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "prognosa/prognosa.h"

namespace prognosa::python {

/// A listener that calls Python, and stops the task when a signal's handler raises, as that of Ctrl-C does.
/// It may be used and copied without the GIL. A callback may be `None`.
api::Listener listener_of(nanobind::handle note, nanobind::handle warning, nanobind::handle progress);

void bind_errors(nanobind::module_& module);
void bind_descriptions(nanobind::module_& module);
void bind_listener(nanobind::module_& module);
void bind_call(nanobind::module_& module);
void bind_answer(nanobind::module_& module);
void bind_cluster(nanobind::module_& module);

}  // namespace prognosa::python
