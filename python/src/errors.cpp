#include <system_error>

#include "bindings.h"

namespace nb = nanobind;

namespace prognosa::python {
namespace {

/// A message may quote a file that is not UTF-8.
nb::object message_of(const std::exception& error) {
  return nb::bytes(error.what()).attr("decode")("utf-8", "replace");
}

void translate(const std::exception_ptr& thrown, void* input_error) {
  try {
    std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    PyErr_SetObject(static_cast<PyObject*>(input_error), message_of(error).ptr());
  } catch (const Interrupted&) {
    PyErr_SetNone(PyExc_KeyboardInterrupt);
  } catch (const std::system_error& error) {
    PyErr_SetObject(PyExc_OSError, nb::make_tuple(error.code().value(), message_of(error)).ptr());
  }
}

}  // namespace

void bind_errors(nb::module_& module) {
  PyObject* input_error = PyErr_NewExceptionWithDoc("prognosa.InputError",
                                                    "Bad input or usage. The message names the place and the remedy.",
                                                    PyExc_ValueError, nullptr);
  module.attr("InputError") = nb::handle(input_error);
  nb::register_exception_translator(translate, input_error);
}

}  // namespace prognosa::python
