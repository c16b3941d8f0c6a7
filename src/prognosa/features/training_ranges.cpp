#include "prognosa/features/training_ranges.h"

#include <algorithm>
#include <cmath>

#include "prognosa/base/json_numbers.h"
#include "prognosa/features/factors.h"

namespace prognosa {
namespace {

bool has_age(const Input& input) {
  return input.source.origin == Origin::measurements && input.summary.statistic == Statistic::last;
}

SharedColumn ages_of(Input input, const Cohort& cohort, const Points& points) {
  input.summary.statistic = Statistic::since;
  return read_input(input, cohort, points);
}

/// The least and greatest of the values that are not missing.
std::pair<double, double> extremes(const std::vector<double>& values) {
  double least = infinity;
  double greatest = -infinity;
  for (const double value : values) {
    least = value < least ? value : least;
    greatest = value > greatest ? value : greatest;
  }
  return least <= greatest ? std::pair(least, greatest) : std::pair(missing, missing);
}

}  // namespace

bool TrainingRanges::Range::far_below(double value, const Input& input) const {
  const bool within_tenfold = !input.is_tally() && least > 0 && greatest < 10 * least;
  return value < least - 3 * (greatest - least) || (within_tenfold && value < least / 3);
}

std::string TrainingRanges::Range::text(const Input& input) const {
  return fmt::format("{:.4g} to {:.4g}{}", least, greatest,
                     input.source.unit.empty() || input.is_tally() ? "" : " " + input.source.unit);
}

TrainingRanges TrainingRanges::learn(const Terms& terms, const Frame& frame, const Cohort& cohort,
                                     const Points& points) {
  TrainingRanges learned;
  learned.ranges_.resize(terms.inputs().size());
  parallel_for(terms.inputs().size(), [&](std::size_t i) {
    Range& range = learned.ranges_[i];
    const std::vector<std::size_t> counts = level_counts(*frame.inputs[i]);
    range.levels =
        take(frame.inputs[i]->levels, rows_where(counts.size(), [&](Row level) { return counts[level] > 0; }));
    std::tie(range.least, range.greatest) = extremes(frame.inputs[i]->numbers);
    if (has_age(terms.inputs()[i])) range.oldest = extremes(ages_of(terms.inputs()[i], cohort, points)->numbers).second;
  });
  return learned;
}

void TrainingRanges::widen(const TrainingRanges& others) {
  ranges_.resize(others.ranges_.size());
  for (std::size_t i = 0; i < ranges_.size(); ++i) {
    Range& range = ranges_[i];
    const Range& other = others.ranges_[i];
    range.least = std::fmin(range.least, other.least);
    range.greatest = std::fmax(range.greatest, other.greatest);
    range.oldest = std::fmax(range.oldest, other.oldest);
    for (const std::string& level : other.levels) {
      if (find_level(range.levels, level) == no_level) range.levels.push_back(level);
    }
    std::ranges::sort(range.levels);
  }
}

void TrainingRanges::note_outliers(const Terms& terms, const Frame& frame, const Cohort& cohort, const Points& points,
                                   Notes& notes) const {
  for (std::size_t i = 0; i < ranges_.size(); ++i) {
    const Input& input = terms.inputs()[i];
    const Range& range = ranges_[i];
    const std::vector<double>& values = frame.inputs[i]->numbers;
    if (const auto [least, greatest] = extremes(values); least < range.least || greatest > range.greatest) {
      notes.refuse_where([&](Row row) { return range.far_below(values[row], input) || range.far_above(values[row]); },
                         fmt::format("{} is far outside the training range, {}{}", input.label, range.text(input),
                                     input.is_tally() ? "" : ": check its unit"));
      notes.caution_where([&](Row row) { return values[row] < range.least || values[row] > range.greatest; },
                          fmt::format("{} is outside the training range, {}", input.label, range.text(input)));
    }
    if (!has_age(input)) continue;
    const SharedColumn ages = ages_of(input, cohort, points);
    notes.caution_where([&](Row row) { return ages->numbers[row] > range.oldest; },
                        fmt::format("{} is older than any in training, {:g} days", input.label, range.oldest));
  }
}

void TrainingRanges::refuse_unseen_text(const Terms& terms, const Frame& frame, Notes& notes) const {
  for (std::size_t i = 0; i < ranges_.size(); ++i) {
    const Column& column = *frame.inputs[i];
    if (!column.is_text || column.levels == ranges_[i].levels) continue;
    const std::vector<double> is_seen = has_level(column, ranges_[i].levels);
    notes.refuse_where([&](Row row) { return is_seen[row] == 0; },
                       terms.inputs()[i].label + " has a level that the model never saw");
  }
}

void TrainingRanges::require_plausible(const Terms& terms, const Frame& frame, const Cohort& cohort,
                                       const Context& context) const {
  parallel_in_order(ranges_.size(), context, [&](std::size_t i, const Context& own) {
    const Input& input = terms.inputs()[i];
    std::size_t known = 0;
    std::size_t below = 0;
    std::size_t above = 0;
    for (const double value : frame.inputs[i]->numbers) {
      known += is_missing(value) ? 0 : 1;
      below += ranges_[i].far_below(value, input) ? 1 : 0;
      above += ranges_[i].far_above(value) ? 1 : 0;
    }
    if (below + above == 0) return;
    if (2 * std::max(below, above) <= known) {
      own.warn(
          "{} is far outside the model's range, {}, in {} of the snapshots, which are scored all the same. Check its "
          "unit.",
          input.label, ranges_[i].text(input), below + above);
      return;
    }
    refuse("{}: most values of {} are far {} the model's training range, {}. Check their unit.",
           input.source.origin == Origin::measurements ? cohort.measurements.file : cohort.file, input.label,
           below > above ? "below" : "above", ranges_[i].text(input));
  });
}

Json TrainingRanges::to_json(const Terms& terms) const {
  Json json = Json::array();
  for (std::size_t i = 0; i < ranges_.size(); ++i) {
    json.push_back({{"input", terms.inputs()[i].label},
                    {"least", ranges_[i].least},
                    {"greatest", ranges_[i].greatest},
                    {"oldest", ranges_[i].oldest},
                    {"levels", ranges_[i].levels}});
  }
  return json;
}

TrainingRanges TrainingRanges::from_json(const Json& json, const Terms& terms) {
  TrainingRanges read;
  for (const Json& range : json) {
    read.ranges_.push_back({number_or(range.at("least"), missing), number_or(range.at("greatest"), missing),
                            number_or(range.at("oldest"), missing), range.at("levels")});
  }
  require_intact(read.ranges_.size() == terms.inputs().size(), "ranges");
  return read;
}

}  // namespace prognosa
