#include "prognosa/models/partitions/partitioned_cohort.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <set>

#include "prognosa/base/json_numbers.h"
#include "prognosa/base/text.h"
#include "prognosa/cohort/cells.h"
#include "prognosa/features/factors.h"
#include "prognosa/models/model_options.h"
#include "prognosa/models/partitions/survey.h"
#include "prognosa/models/selection.h"
#include "prognosa/stats/partition_sums.h"
#include "prognosa/stats/partitioned_fits.h"

namespace prognosa {
namespace {

constexpr std::size_t most_cells = 5'000'000;
constexpr std::size_t most_warnings = 10;

std::size_t total_of(std::span<const Json> answers, const char* key) {
  std::size_t total = 0;
  for (const Json& answer : answers) total += answer.at(key).get<std::size_t>();
  return total;
}

Frame frame_of(const Terms& terms, const std::vector<const Json*>& rows) {
  std::vector<SharedColumn> inputs;
  for (const Input& input : terms.inputs()) {
    Column column{.name = input.label, .is_text = input.source.is_text};
    for (const Json* row : rows) {
      const Json& cell = row->at("inputs").at(inputs.size());
      if (!column.is_text) column.numbers.push_back(number_or(cell, missing));
      if (column.is_text)
        column.codes.push_back(cell.is_null() ? no_level : static_cast<std::int32_t>(column.levels.size()));
      if (cell.is_string()) column.levels.push_back(cell);
    }
    Problems respellings;  // each partition has told of its own
    tidy_levels({.lines = all_rows(rows.size())}, column, respellings);
    inputs.push_back(std::make_shared<Column>(std::move(column)));
  }
  return terms.evaluate(std::move(inputs), rows.size());
}

/// From a few rows of each partition, which between them have every level. Its centres are theirs.
Encoding learn_encoding(const Terms& terms, std::span<const Json> answers, const Context& context) {
  std::vector<const Json*> rows;
  std::vector<std::uint8_t> died;
  for (const Json& answer : answers) {
    for (const Json& row : answer.at("rows")) {
      rows.push_back(&row);
      died.push_back(row.at("died"));
    }
  }
  const Frame frame = frame_of(terms, rows);
  std::vector<std::vector<std::string>> deathless(frame.variables.size());
  for (std::size_t v = 0; v < deathless.size(); ++v) {
    const Column& factor = *frame.variables[v].front();
    if (factor.is_text && v != terms.strata_variable()) deathless[v] = find_levels_without_deaths(factor, died);
    if (!deathless[v].empty())
      context.warn("nobody died in {} of {}, such as '{}', so there is no estimate or risk there.",
                   count_of(deathless[v].size(), "level"), terms.formula().variables[v].label(), deathless[v].front());
  }
  Frame usable = frame;
  for (std::size_t v = 0; v < deathless.size(); ++v) {
    if (deathless[v].empty()) continue;
    Column factor = *frame.variables[v].front();
    const std::vector<double> is_deathless = has_level(factor, deathless[v]);
    for (std::size_t row = 0; row < factor.size(); ++row)
      factor.codes[row] = is_deathless[row] == 1 ? no_level : factor.codes[row];
    usable.variables[v] = {std::make_shared<Column>(std::move(factor))};
  }
  Encoding encoding = Encoding::learn(terms, usable, deathless);
  Design design = encoding.apply(frame);
  encoding.centre(design);
  return encoding;
}

/// Gives the set its cells, and returns them as the partitions know them.
std::vector<SnapshotCell> merge_cells(std::span<const Json> censuses, TrainingSet& set) {
  std::map<SnapshotCell, double> counts;
  for (const Json& census : censuses) {
    for (const Json& cell : census.at("cells")) counts[cell.at(0).get<SnapshotCell>()] += cell.at(1).get<double>();
    if (counts.size() > most_cells)
      refuse("the snapshots have over {} distinct times of follow-up, counted by stratum. Round the times to days.",
             with_thousands(most_cells));
  }
  std::vector<SnapshotCell> cells;
  for (const auto& [cell, count] : counts) {
    const auto& [stratum, at, time, died] = cells.emplace_back(cell);
    set.points.at.push_back(at);
    set.outcomes.stratum.push_back(stratum);
    set.outcomes.time.push_back(time);
    set.outcomes.died.push_back(died ? 1 : 0);
    set.outcomes.weight.push_back(count);
  }
  set.points.patient.resize(cells.size());
  merge_near_ties(set.outcomes.time);
  return cells;
}

/// Moves the encoding's centres to the means of all the snapshots.
void centre_columns(std::span<const Json> censuses, TrainingSet& set, PartitionedRows& rows) {
  const auto count = std::reduce(set.outcomes.weight.begin(), set.outcomes.weight.end());
  for (std::size_t j = 0; j < set.columns().size(); ++j) {
    double mean = 0;
    double mean_square = 0;
    double largest = 0;
    for (const Json& census : censuses) {
      const auto [sum, squares, most] = census.at("columns").at(j).get<std::array<double, 3>>();
      mean += sum / count;
      mean_square += squares / count;
      largest = std::max(largest, most);
    }
    set.predictors.encoding.set_centre(j, set.columns()[j].centre + mean);
    rows.largest.push_back(largest + std::abs(mean));
    // Of a constant column rounding leaves a trace, whose information must be seen to be next to nothing.
    rows.mean_square.push_back(std::max(1e-12 * mean_square, mean_square - mean * mean));
  }
}

}  // namespace

void require_placed_knots(const Terms& terms) {
  for (const Expression& variable : terms.formula().variables) {
    if (!variable.is_call("rcs")) continue;
    const Expression* knots = Arguments(variable, {"x", "knots"}, 1).find("knots");
    if (knots == nullptr || constant_numbers(*knots, variable).size() == 1)
      refuse(
          "'{}' would put its knots at centiles, which partitions do not share. Give their places, as in rcs(age, "
          "c(40, 60, 80)).",
          variable.source);
  }
}

PartitionedCohort::PartitionedCohort(const Partitions& partitions, const Context& context) : partitions_(partitions) {
  std::set<std::string> said;
  std::set<double> follow_ups_of_zero;
  bool has_zero = false;
  for (const Json& answer : survey({{"about", "follow-up"}})) {
    digest_ += answer.at("digest").get<std::uint64_t>();
    decedents_ += answer.at("decedents").get<std::size_t>();
    for (const Json& time : answer.at("latest_deaths")) longest_followed_.time.push_back(time);
    longest_followed_.event.resize(longest_followed_.time.size(), 1);
    longest_followed_.time.push_back(answer.at("longest"));
    longest_followed_.event.push_back(0);
    has_zero |= answer.at("has_zero").get<bool>();
    follow_ups_of_zero.insert(answer.at("follow_up_of_zero").get<double>());
    for (const Json& message : answer.at("said")) {
      if (said.insert(message).second && said.size() <= most_warnings) context.warn("{}", message.get<std::string>());
    }
  }
  longest_followed_.ids.resize(longest_followed_.time.size());
  if (said.size() > most_warnings)
    context.warn("the partitions have {} more.", count_of(said.size() - most_warnings, "warning"));
  if (has_zero && follow_ups_of_zero.size() > 1)
    refuse(
        "some patients have a time of 0, and others one of under a day, which partitions would put in different "
        "orders. Round the times to days.");
}

std::vector<Json> PartitionedCohort::survey(const Json& question) const {
  throw_if_stopped();
  std::vector<Json> answers;
  for (const std::string& answer : partitions_.survey(question.dump())) answers.push_back(Json::parse(answer));
  return answers;
}

TrainingSet PartitionedCohort::training_set(const Terms& terms, const Times& times, const Settings& settings,
                                            const Context& context) const {
  if (times.kind != Times::Kind::grid)
    refuse("--at: a fit to partitions needs a list or range of times, such as 0:12m:1m.");
  require_placed_knots(terms);
  Json question{{"about", "levels"},
                {"terms", terms.to_json()},
                {"at", times.grid},
                {"window", settings.given(option::window).value_or(infinity)}};
  const std::vector<Json> levels = survey(question);
  const std::size_t candidates = total_of(levels, "candidates");
  const std::size_t complete = total_of(levels, "complete");
  if (candidates == 0) refuse("nobody is followed past the times of --at. Choose earlier ones.");
  if (complete == 0) refuse("no snapshot has every term. Take a term out.");
  if (complete < candidates)
    context.warn("{} of {} snapshots are incomplete, and are left out.", with_thousands(candidates - complete),
                 with_thousands(candidates));

  TrainingSet set{.predictors = {learn_encoding(terms, levels, context), TrainingRanges()}};
  const Encoding& encoding = set.predictors.encoding;
  question.update({{"about", "census"}, {"terms", encoding.to_json()}});
  const std::vector<Json> censuses = survey(question);
  const std::vector<SnapshotCell> cells = merge_cells(censuses, set);
  if (set.outcomes.deaths() == 0)
    refuse("no snapshot ends in death, so there is nothing to fit. Check the codes of the event column.");
  if (const auto strata = terms.strata_variable()) set.outcomes.strata = encoding.coding(*strata).levels.size();
  for (const Json& census : censuses)
    set.predictors.ranges.widen(TrainingRanges::from_json(census.at("ranges"), terms));
  set.predictors.last_snapshot = std::ranges::max(set.points.at);
  PartitionedRows rows{partitions_, total_of(censuses, "patients")};
  centre_columns(censuses, set, rows);
  set.partitioned = std::make_shared<PartitionedRows>(std::move(rows));
  set.dropped = candidates - set.snapshots();

  question.update({{"about", "rows"},
                   {"terms", encoding.to_json()},
                   {"cells", cells},
                   {"sketch", Provenance::sketch_size(decedents_)}});
  partitions_.keep_rows(question.dump());
  return set;
}

Provenance PartitionedCohort::provenance(Settings settings) const {
  const std::size_t size = Provenance::sketch_size(decedents_);
  const Matrix sketch = ask(partitions_, Question::sketch, {{.value = static_cast<double>(size)}}, {}, size);
  Provenance made{std::move(settings), std::nullopt, digest_, digest_};
  for (std::size_t cell = 0; cell < size; ++cell) made.decedents.push_back(static_cast<std::int64_t>(sketch(0, cell)));
  return made;
}

}  // namespace prognosa
