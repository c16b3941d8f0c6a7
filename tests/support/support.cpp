#include "support/support.h"

#include <CLI/StringTools.hpp>
#include <boost/random/uniform_real_distribution.hpp>
#include <hwy/targets.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include <cmath>

#include "arguments.h"
#include "prognosa/io/file_reader.h"
#include "prognosa/report/data_formats.h"

namespace prognosa {
namespace fs = std::filesystem;

void InFolder::SetUp() {
  folder_ = fs::temp_directory_path() / fmt::format("prognosa-test-{}", getpid());
  fs::remove_all(folder_);
  fs::create_directories(folder_);
  fs::copy(PROGNOSA_SOURCE_DIR "/examples", folder_, fs::copy_options::recursive);
  fs::current_path(folder_);
}

void InFolder::TearDown() {
  fs::current_path(folder_.parent_path());
  fs::remove_all(folder_);
}

Results InFolder::run(const std::string& command) {
  std::vector<std::string> words = CLI::detail::split_up(command);
  CLI::detail::remove_quotes(words);
  const cli::Command parsed = cli::parse_command(words);
  said.clear();
  const FileReader reader;
  return run_task(*parsed.task, {parsed.arguments, parsed.settings, reader},
                  {.say = [this](Tone, const std::string& message) { said += message + '\n'; }});
}

std::string InFolder::refusal(const std::string& command) {
  return refusal_of([&] { run(command); });
}

void InFolder::write(const std::string& path, const std::string& content) { write_files({{path, content}}); }

void InFolder::write_changed_example(const std::string& folder, const std::function<void(Table&)>& change) {
  Table patients = FileReader().read_table("pbcseq/patients.csv", {}).table;
  change(patients);
  write(folder + "/patients.csv", to_csv_text(patients));
  write(folder + "/measurements.csv", read_file("pbcseq/measurements.csv"));
}

void InFolder::write_late_example() {
  write_changed_example("late", [](Table& patients) {
    Table added("");
    for (std::size_t row = 0; row < patients.rows(); ++row) {
      const double id = patients.at("patient_id").numbers[row];
      added.add_row({{"entry", std::floor(patients.at("time").numbers[row] * std::fmod(id, 3) / 4)},
                     {"count", 1 + std::fmod(id, 3)},
                     {"share", 1 + std::fmod(id, 7) / 4},
                     {"fold", std::fmod(id, 5)}});
    }
    patients.columns.insert(patients.columns.end(), added.columns.begin(), added.columns.end());
  });
}

std::string refusal_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(not refused)";
}

const std::vector<double>& numbers(const Results& results, std::string_view table, std::string_view column) {
  return results.at(table).at(column).numbers;
}

std::vector<std::string> texts(const Column& column) {
  std::vector<std::string> cells(column.size());
  for (std::size_t row = 0; row < cells.size(); ++row) cells[row] = column.text_at(row);
  return cells;
}

std::vector<std::string> texts(const Results& results, std::string_view table, std::string_view column) {
  return texts(results.at(table).at(column));
}

const Json& reference(const std::string& name) {
  static const Json values = Json::parse(read_file(PROGNOSA_SOURCE_DIR "/tests/reference/values.json"));
  return values.at(name);
}

void expect_reference(const Table& table, const std::string& name, std::size_t first_row, double tolerance) {
  for (const auto& [column_name, expected] : reference(name).items()) {
    const Column& column = table.at(column_name);
    ASSERT_GE(column.size(), first_row + expected.size()) << name;
    for (std::size_t i = 0; i < expected.size(); ++i) {
      SCOPED_TRACE(fmt::format("{}, column {}, row {}", name, column_name, i));
      if (expected[i].is_string()) {
        EXPECT_EQ(column.text_at(first_row + i), expected[i].get<std::string>());
      } else {
        expect_close(column.numbers[first_row + i], expected[i].is_null() ? missing : expected[i].get<double>(),
                     tolerance);
      }
    }
  }
}

void expect_close(double actual, double expected, double tolerance) {
  if (is_missing(expected)) {
    EXPECT_TRUE(is_missing(actual)) << actual << " should be missing";
  } else {
    EXPECT_NEAR(actual, expected, tolerance * std::max(1.0, std::abs(expected)));
  }
}

void expect_close(std::span<const double> actual, std::span<const double> expected, double tolerance) {
  ASSERT_EQ(actual.size(), expected.size());
  for (std::size_t i = 0; i < actual.size() && !testing::Test::HasFailure(); ++i) {
    SCOPED_TRACE(i);
    expect_close(actual[i], expected[i], tolerance);
  }
}

Json damaged(Json json, Random& random) {
  const std::vector<Json> replacements{Json(), 0, -1, "x", Json::array(), Json::array({1})};
  Json* part = &json;
  for (std::size_t depth = 1 + random.below(7); depth > 0 && part->is_structured() && !part->empty(); --depth)
    part = &*std::next(part->begin(), static_cast<std::ptrdiff_t>(random.below(part->size())));
  *part = replacements[random.below(replacements.size())];
  return json;
}

void for_random_cases(int cases, const std::function<void(Random&)>& check) {
  for (int seed = 0; seed < cases && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    Random random(seed, Stream::simulation, 0);
    check(random);
  }
}

void for_each_instruction_set(const std::function<void()>& check) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

double uniform(Random& random, double least, double most) {
  return random.draw(boost::random::uniform_real_distribution(least, most));
}

std::vector<double> uniform(Random& random, std::size_t count, double least, double most) {
  std::vector<double> values(count);
  for (double& value : values) value = uniform(random, least, most);
  return values;
}

Outcomes random_outcomes(Random& random, std::size_t rows, std::size_t longest, std::size_t strata) {
  Outcomes outcomes{.strata = strata};
  for (std::size_t row = 0; row < rows; ++row) {
    outcomes.time.push_back(static_cast<double>(1 + random.below(longest)));
    outcomes.died.push_back(random.below(3) > 0 ? 1 : 0);
    outcomes.stratum.push_back(static_cast<std::int32_t>(random.below(strata)));
  }
  return outcomes;
}

}  // namespace prognosa
