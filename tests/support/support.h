#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "prognosa/base/error.h"
#include "prognosa/base/json.h"
#include "prognosa/base/random.h"
#include "prognosa/base/results.h"
#include "prognosa/stats/outcomes.h"

namespace prognosa {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// Runs each test in an empty folder of its own, which holds a copy of the example cohort as `pbcseq`.
class InFolder : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  /// Runs a command line, without the program's name.
  Results run(const std::string& command);

  /// The message with which a command is refused.
  std::string refusal(const std::string& command);

  static void write(const std::string& path, const std::string& content);

  /// Writes the example's patients again to `folder`, after `change`, beside its measurements.
  static void write_changed_example(const std::string& folder, const std::function<void(Table&)>& change);

  /// Writes the example to `late`, with the columns entry, count, share and fold of `make_values.R`.
  static void write_late_example();

  std::string said;  ///< The notes and warnings of the last command.

 private:
  std::filesystem::path folder_;
};

std::string refusal_of(const std::function<void()>& work);

const std::vector<double>& numbers(const Results& results, std::string_view table, std::string_view column);
std::vector<std::string> texts(const Column& column);
std::vector<std::string> texts(const Results& results, std::string_view table, std::string_view column);

/// An entry of `tests/reference/values.json`.
const Json& reference(const std::string& name);

/// Compares every column of a reference entry with the table's rows from `first_row` on.
void expect_reference(const Table& table, const std::string& name, std::size_t first_row = 0, double tolerance = 1e-6);

/// Equal within `tolerance`, relative to the larger of `expected` and 1. Missing equals missing.
void expect_close(double actual, double expected, double tolerance = 1e-9);
void expect_close(std::span<const double> actual, std::span<const double> expected, double tolerance = 1e-9);

/// With some part, up to seven levels down, replaced by nonsense.
Json damaged(Json json, Random& random);

/// Checks a property on `cases` seeded inputs. A failure names its seed.
void for_random_cases(int cases, const std::function<void(Random&)>& check);

/// Runs `check` once on each instruction set that this machine has.
void for_each_instruction_set(const std::function<void()>& check);

double uniform(Random& random, double least, double most);
std::vector<double> uniform(Random& random, std::size_t count, double least, double most);

/// Whole times from 1 to `longest`, in any order.
Outcomes random_outcomes(Random& random, std::size_t rows, std::size_t longest, std::size_t strata = 1);

}  // namespace prognosa
