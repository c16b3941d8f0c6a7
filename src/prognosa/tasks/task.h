#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "prognosa/base/context.h"
#include "prognosa/base/options.h"
#include "prognosa/base/results.h"
#include "prognosa/cohort/source.h"

namespace prognosa {

struct Request {
  std::vector<std::string> arguments;
  Settings settings;
  const Reader& reader;
};

struct OptionGroup {
  std::string title;
  OptionList options;
};

/// A whole job, declared once. Every interface draws its names, help and checks from here.
struct Task {
  std::string_view name;
  std::string_view arguments;  ///< Such as `FILE... DATA`. Square brackets mark one that may be left out.
  std::string_view summary;
  std::string details;
  std::vector<std::string_view> examples;
  std::vector<OptionGroup> option_groups;

  /// The tables to lay out for a person, or none for all. Of `a|b`, the first that has rows.
  std::vector<std::string_view> highlights;
  Results (*run)(const Request& request, const Context& context);

  bool runs_until_stopped = false;

  OptionList options() const;
};

namespace option {

inline const Option<std::string> out{{"out", "DIR", "", "Write each table to this folder as CSV."}, value::text};
inline const Option<std::int64_t> threads{
    {"threads", "N", "0", "How many threads to use, or 0 for all. Results do not depend on it."},
    value::whole_number(0, 4096)};
inline const Option<std::int64_t> seed{{"seed", "N", "1", "The seed of all random draws."},
                                       value::whole_number(0, std::int64_t{1} << 53U)};

inline OptionList of_every_task() { return {&out, &threads, &seed}; }

}  // namespace option

const std::vector<Task>& tasks();

/// Refuses an unknown name, and gives the nearest.
const Task& find_task(std::string_view name);

/// A CSV file for each table.
void add_table_files(const std::string& folder, Results& results);

/// Checks the request, runs the task under its `--threads` and `--seed`, and writes its files, whole or not at all.
Results run_task(const Task& task, const Request& request, Context context = {});

}  // namespace prognosa
