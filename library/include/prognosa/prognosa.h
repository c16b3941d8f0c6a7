#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "prognosa/base/failures.h"
#include "prognosa/base/table.h"

struct ArrowArrayStream;

// Every task, for a program that holds its tables and models in memory. The Python and R packages are made of this.
// Bad input throws `InputError`, and a task that is told to stop throws `Interrupted`.
namespace prognosa::api {

std::string version();

enum class OptionKind : std::uint8_t { flag, whole_number, number, text, list };

struct OptionDescription {
  std::string name;  ///< As on the command line, without its dashes in front.
  OptionKind kind;
  std::string value_name;  ///< Such as `DURATION`, `FILE`, `DATA` or `efron|breslow`.
  std::string fallback;    ///< The default as text, if there is one.
  std::string help;
  std::string group;
};

struct TaskDescription {
  std::string name;
  std::string arguments;  ///< Such as `FILE... DATA`. Square brackets mark one that may be left out.
  std::string summary;
  std::string details;
  std::vector<OptionDescription> options;
};

/// The help spells options as keywords: `max_age` for `--max-age`.
std::vector<TaskDescription> tasks();

/// A table in memory, which is read as the same table in a file would be.
class DataFrame;
using Frame = std::shared_ptr<const DataFrame>;

/// Dates are text, such as `2020-12-31`. A column that `is_factor` keeps the order of its levels.
Frame frame_of(Table table);

/// Consumes the stream. A dictionary column keeps the order of its levels if it is ordered, or is among `factors`.
Frame frame_of(ArrowArrayStream* stream, const std::vector<std::string>& factors = {});

/// Numbers become doubles, flags booleans, and text UTF-8.
void export_table(const Table& table, ArrowArrayStream* stream);

/// `patients`, and any of `measurements` and `events`. A table that is no cohort goes under `patients` too.
using Tables = std::map<std::string, Frame>;

/// An argument or option that is a key of `tables` or `models` stands for that value, and any other for a path.
struct Call {
  std::string task;
  std::vector<std::string> arguments;
  std::map<std::string, std::string> options;  ///< As typed on the command line. A flag is `true` or `false`.
  std::map<std::string, Tables> tables;
  std::map<std::string, std::string> models;  ///< The text of model files.
};

/// Each is called on the thread that called `run`, and may be empty. If one throws, the task is stopped first.
struct Listener {
  std::function<void(const std::string& message)> note;
  std::function<void(const std::string& message)> warning;

  /// Ten times a second, once a task has taken a while. When it is over, there is a last call with `done == total`.
  std::function<void(const std::string& label, std::size_t done, std::size_t total)> progress;

  /// Asked twenty times a second.
  std::function<bool()> should_stop;
};

struct Answer {
  std::string task;
  std::vector<Table> tables;

  /// The text of model files: under `model` the one that the task made, and under its own name any that it changed.
  std::map<std::string, std::string> models;
  std::vector<std::string> remarks;  ///< Closing lines for a person.
  std::string refusal;               ///< Set by `check`, where the tables describe input that cannot be used.

  const Table& at(std::string_view table) const;
};

Answer run(const Call& call, const Listener& listener = {});

/// The main tables and the remarks, as the command line lays them out.
std::string as_text(const Answer& answer, std::size_t most_rows = 20);

/// A whole HTML page with the answer's charts, like that of `--report`. Empty for a task that has no report.
std::string as_page(const Answer& answer);

/// Writes a model's text to a file, whole or not at all. It replaces nothing but another model.
void save_model(const std::string& text, const std::string& path);

/// The text of a fitted or published model's file, which is checked.
std::string load_model(const std::string& path);

}  // namespace prognosa::api
