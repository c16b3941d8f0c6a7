#include <R_ext/Rdynload.h>
#include <R_ext/Visibility.h>
#include <cpp11.hpp>
#include <cpp11/declarations.hpp>

#include <array>
#include <exception>
#include <string>
#include <utility>
#include <vector>

#include "prognosa/prognosa.h"
#include "tables.h"

// R leaves a function by longjmp. cpp11 turns each such jump into an exception, and END_CPP11 resumes it once the
// C++ frames are gone. So a condition's handler, or Ctrl-C, stops the task before R moves on.
namespace prognosa::r {
namespace {

using cpp11::literals::operator""_nm;

cpp11::function from_package(const char* name) { return cpp11::package("prognosa")[name]; }

template <class Work>
SEXP guarded(Work work) {
  BEGIN_CPP11
  try {
    return work();
  } catch (const cpp11::unwind_exception&) {
    throw;
  } catch (const InputError& error) {
    from_package("refuse")(error.what());
  } catch (const std::exception& error) {
    from_package("fail")(error.what());
  }
  END_CPP11
}

template <class Visit>
void for_each_named(const cpp11::list& items, Visit visit) {
  if (items.empty()) return;
  const cpp11::strings names = items.names();
  for (R_xlen_t i = 0; i < items.size(); ++i) visit(std::string(names[i]), items[i]);
}

std::string text_from(SEXP text) { return cpp11::as_cpp<std::string>(text); }

api::Call call_from(const cpp11::list& given) {
  api::Call call{.task = text_from(given["task"]),
                 .arguments = cpp11::as_cpp<std::vector<std::string>>(given["arguments"])};
  for_each_named(given["options"], [&](const std::string& name, SEXP text) { call.options[name] = text_from(text); });
  for_each_named(given["models"], [&](const std::string& key, SEXP text) { call.models[key] = text_from(text); });
  for_each_named(given["tables"], [&](const std::string& key, SEXP tables) {
    for_each_named(tables, [&](const std::string& name, SEXP columns) {
      call.tables[key][name] = api::frame_of(table_from(name, columns));
    });
  });
  return call;
}

api::Listener r_listener() {
  return {.note = [](const std::string& message) { from_package("inform")(message); },
          .warning = [](const std::string& message) { from_package("warn")(message); },
          .progress =
              [](const std::string& label, std::size_t done, std::size_t total) {
                from_package("show_progress")(label, static_cast<double>(done), static_cast<double>(total));
              },
          .should_stop =
              [] {
                cpp11::check_user_interrupt();
                return false;
              }};
}

SEXP run(SEXP call) {
  return guarded([&] {
    const api::Answer answer = api::run(call_from(call), r_listener());
    cpp11::writable::list models;
    for (const auto& [key, text] : answer.models) models.push_back(cpp11::named_arg(key.c_str()) = text);
    return cpp11::writable::list({"tables"_nm = data_frames_from(answer.tables), "models"_nm = models,
                                  "remarks"_nm = strings_from(answer.remarks), "refusal"_nm = answer.refusal});
  });
}

SEXP as_text(SEXP task, SEXP tables, SEXP remarks, SEXP most_rows) {
  return guarded([&] {
    api::Answer answer{.task = text_from(task), .remarks = cpp11::as_cpp<std::vector<std::string>>(remarks)};
    for_each_named(
        tables, [&](std::string name, SEXP columns) { answer.tables.push_back(table_from(std::move(name), columns)); });
    return cpp11::as_sexp(api::as_text(answer, cpp11::as_cpp<int>(most_rows)));
  });
}

SEXP save_model(SEXP text, SEXP path) {
  return guarded([&] {
    api::save_model(text_from(text), text_from(path));
    return R_NilValue;
  });
}

SEXP load_model(SEXP path) {
  return guarded([&] { return cpp11::as_sexp(api::load_model(text_from(path))); });
}

cpp11::writable::list list_from(const api::OptionDescription& option) {
  constexpr std::array kinds{"flag", "whole_number", "number", "text", "list"};
  return {"name"_nm = option.name,
          "kind"_nm = kinds.at(static_cast<std::size_t>(option.kind)),
          "value_name"_nm = option.value_name,
          "fallback"_nm = option.fallback,
          "help"_nm = option.help,
          "group"_nm = option.group};
}

SEXP tasks() {
  return guarded([] {
    cpp11::writable::list described;
    for (const api::TaskDescription& task : api::tasks()) {
      cpp11::writable::list options;
      for (const api::OptionDescription& option : task.options) options.push_back(list_from(option));
      described.push_back(
          cpp11::writable::list({"name"_nm = task.name, "arguments"_nm = task.arguments, "summary"_nm = task.summary,
                                 "details"_nm = task.details, "options"_nm = options}));
    }
    return described;
  });
}

template <class... Arguments>
R_CallMethodDef entry(const char* name, SEXP (*function)(Arguments...)) {
  return {name, reinterpret_cast<DL_FUNC>(function), sizeof...(Arguments)};
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): R looks for this name
extern "C" attribute_visible void R_init_prognosa(DllInfo* library) {
  const std::array entries{entry("run", run),
                           entry("as_text", as_text),
                           entry("save_model", save_model),
                           entry("load_model", load_model),
                           entry("tasks", tasks),
                           R_CallMethodDef{}};
  R_registerRoutines(library, nullptr, entries.data(), nullptr, nullptr);
  R_useDynamicSymbols(library, FALSE);
  R_forceSymbols(library, TRUE);
}

}  // namespace prognosa::r
