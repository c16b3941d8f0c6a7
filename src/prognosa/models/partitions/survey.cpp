#include "prognosa/models/partitions/survey.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "prognosa/base/json_numbers.h"
#include "prognosa/models/landmark/landmarks.h"
#include "prognosa/models/provenance.h"
#include "prognosa/models/training_set.h"
#include "prognosa/numeric/sort.h"
#include "prognosa/stats/partition_sums.h"

namespace prognosa {
namespace {

Json describe_follow_up(const Cohort& cohort, std::span<const Row> own) {
  std::vector<double> deaths;
  double longest = 0;
  bool has_zero = false;
  for (const Row patient : own) {
    if (!cohort.has_outcome(patient)) continue;
    if (cohort.event[patient] == 1) deaths.push_back(cohort.time[patient]);
    longest = std::max(longest, cohort.time[patient]);
    has_zero |= cohort.time[patient] == 0;
  }
  sort_values(deaths);
  const std::span<const double> latest = std::span(deaths).last(std::min(deaths.size(), deaths_that_end_landmarks));
  return {{"digest", cohort.digest(own)},
          {"decedents", deaths.size()},
          {"latest_deaths", std::vector(latest.begin(), latest.end())},
          {"longest", longest},
          {"has_zero", has_zero},
          {"follow_up_of_zero", cohort.follow_up_of_zero}};
}

/// The partition's complete snapshots.
struct Snapshots {
  Snapshots(const Cohort& all, std::span<const Row> own, Terms given, const Json& question)
      : cohort(all),
        terms(std::move(given)),
        window(number_or(question.at("window"), infinity)),
        points(snapshot_points(cohort, own, {.grid = question.at("at")})),
        candidates(points.size()) {
    read();
    keep(frame.complete_rows());
  }

  void read() {
    frame = terms.read(cohort, points);
    outcomes = unmerged_outcomes_of(cohort, points);
    outcomes.censor_at(window);
  }

  void keep(std::span<const Row> rows) {
    if (rows.size() == points.size()) return;
    points = take(points, rows);
    read();
  }

  const Cohort& cohort;
  Terms terms;
  double window;
  Points points;
  std::size_t candidates;
  Frame frame;
  Outcomes outcomes;
};

/// A row of each level, with and without a death, and enough values of each spline.
std::vector<Row> telling_rows(const Snapshots& snapshots) {
  constexpr std::size_t most_knots = 20;
  std::set<Row> rows;
  for (std::size_t v = 0; v < snapshots.frame.variables.size(); ++v) {
    const Column& column = *snapshots.frame.variables[v].front();
    const std::size_t values = snapshots.terms.formula().variables[v].is_call("rcs") ? most_knots : 1;
    const std::size_t wanted = column.is_text ? 2 * column.levels.size() : values;
    std::set<double> seen;
    for (Row row = 0; row < column.size() && seen.size() < wanted; ++row) {
      if (seen.insert(column.is_text ? 2 * column.codes[row] + snapshots.outcomes.died[row] : column.numbers[row])
              .second)
        rows.insert(row);
    }
  }
  return {rows.begin(), rows.end()};
}

Json describe_levels(const Snapshots& snapshots) {
  Json rows = Json::array();
  for (const Row row : telling_rows(snapshots)) {
    Json inputs = Json::array();
    for (const SharedColumn& input : snapshots.frame.inputs) {
      const Json cell = input->is_text ? Json(input->text_at(row)) : Json(input->numbers[row]);
      inputs.push_back(input->missing_at(row) ? Json() : cell);
    }
    rows.push_back({{"inputs", inputs}, {"died", snapshots.outcomes.died[row]}});
  }
  return {{"candidates", snapshots.candidates}, {"complete", snapshots.points.size()}, {"rows", rows}};
}

/// Leaves out the snapshots in a level that has no estimate.
Design design_of(Snapshots& snapshots, const Encoding& encoding) {
  Notes notes(snapshots.points.size());
  encoding.refuse_unusable(snapshots.frame, encoding.apply(snapshots.frame), notes);
  snapshots.keep(rows_where(notes.size(), [&](Row row) { return !notes.refused(row); }));
  return encoding.apply(snapshots.frame);
}

SnapshotCell cell_of(const Snapshots& snapshots, const Design& design, Row row) {
  const auto strata = snapshots.terms.strata_variable();
  return {strata ? design.variables[*strata].codes[row] : 0, snapshots.points.at[row], snapshots.outcomes.time[row],
          snapshots.outcomes.died[row] != 0};
}

Json take_census(const Snapshots& snapshots, const Design& design) {
  std::map<SnapshotCell, double> counts;
  for (Row row = 0; row < design.rows; ++row) ++counts[cell_of(snapshots, design, row)];
  const Matrix x = design.matrix();
  Json columns = Json::array();
  for (std::size_t j = 0; j < x.cols(); ++j) {
    double sum = 0;
    double squares = 0;
    double largest = 0;
    for (std::size_t row = 0; row < x.rows(); ++row) {
      sum += x(row, j);
      squares += x(row, j) * x(row, j);
      largest = std::max(largest, std::abs(x(row, j)));
    }
    columns.push_back({sum, squares, largest});
  }
  const Terms& terms = snapshots.terms;
  return {{"cells", counts},
          {"columns", columns},
          {"patients", snapshots.points.distinct_patients()},
          {"ranges", TrainingRanges::learn(terms, snapshots.frame, snapshots.cohort, snapshots.points).to_json(terms)}};
}

PartitionRows make_rows(const Snapshots& snapshots, const Design& design, const std::vector<SnapshotCell>& cells) {
  PartitionRows rows{.x = Matrix::unfilled(design.rows, design.columns.size()),
                     .begin = std::vector<Row>(cells.size() + 1)};
  std::vector<Row> cell(design.rows);
  for (Row row = 0; row < design.rows; ++row) {
    const SnapshotCell own = cell_of(snapshots, design, row);
    const auto found = std::ranges::lower_bound(cells, own);
    if (found == cells.end() || *found != own)
      refuse("{} changed during the fit. Save the tables, and fit to the saved ones.", snapshots.cohort.file);
    cell[row] = static_cast<Row>(found - cells.begin());
    ++rows.begin[cell[row] + 1];
  }
  std::partial_sum(rows.begin.begin(), rows.begin.end(), rows.begin.begin());
  const std::vector<Row> order = group_by_key(all_rows(design.rows), cell, cells.size());
  const Matrix x = design.matrix();
  for (std::size_t i = 0; i < order.size(); ++i) std::ranges::copy(x.row(order[i]), rows.x.row(i).begin());
  rows.patient = take(snapshots.points.patient, order);
  return rows;
}

}  // namespace

std::string answer_survey(const Cohort& cohort, std::span<const Row> own, std::span<const std::string> said,
                          const Json& question) {
  const std::string subject = question.at("about");
  if (subject == "follow-up") {
    Json answer = describe_follow_up(cohort, own);
    answer["said"] = std::vector(said.begin(), said.end());
    return answer.dump();
  }
  Snapshots snapshots(cohort, own, Terms::from_json(question.at("terms")), question);
  if (subject == "levels") {
    require_no_leak(cohort, own, snapshots.terms);
    snapshots.terms.require_finite(snapshots.frame, cohort, snapshots.points);
    return describe_levels(snapshots).dump();
  }
  const Design design = design_of(snapshots, Encoding::from_json(question.at("terms")));
  if (subject == "census") return take_census(snapshots, design).dump();
  PartitionRows rows = make_rows(snapshots, design, question.at("cells"));
  Provenance::for_each_mark(cohort, own, question.at("sketch"), [&](std::size_t cell, int sign) {
    rows.marks.push_back(sign * static_cast<double>(cell + 1));
  });
  return rows.to_bytes();
}

}  // namespace prognosa
