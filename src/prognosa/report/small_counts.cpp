#include "prognosa/report/small_counts.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "prognosa/base/text.h"
#include "prognosa/report/suppression.h"

namespace prognosa {
namespace {

/// They describe a model, or single patients who were asked for.
const Names without_counts{"coefficients",
                           "final_coefficients",
                           "effects",
                           "tests",
                           "schoenfeld",
                           "spline",
                           "candidates",
                           "path",
                           "importance",
                           "learning",
                           "trials",
                           "corrections",
                           "weights",
                           "record",
                           "permutation_importance",
                           "effect_curves",
                           "components",
                           "mixtures",
                           "membership",
                           "drawn_visits",
                           "drawn_curves",
                           "alarms",
                           "failures"};

/// Their counts are incidental, and are rounded.
const Names with_rounded_counts{"models", "periods", "panels", "sizes", "choice", "outcomes", "sample_size"};
const Names counts{"patients", "patients_died", "snapshots", "deaths",    "dropped",
                   "cases",    "at_risk",       "visits",    "projected", "expected"};

/// Each row is of one subgroup, time and horizon.
const Names of_samples{
    "metrics",         "differences",    "mean_risks", "calibration", "calibration_tests", "calibration_curves",
    "decision_curves", "classification", "cutoffs",    "roc",         "optimism"};
const Names sample_key{"group", "at", "horizon"};
const Names model_sample_key{"model", "group", "at", "horizon"};
const Names estimates{
    "estimate",  "lower",    "upper",       "apparent", "optimism",     "corrected",    "p",
    "statistic", "se",       "predicted",   "observed", "sensitivity",  "specificity",  "ppv",
    "npv",       "accuracy", "net_benefit", "flagged",  "balanced_ppv", "balanced_npv", "balanced_accuracy"};

bool is_among(const Names& names, std::string_view name) { return std::ranges::count(names, name) > 0; }

void drop_columns(Table& table, const Names& names) {
  std::erase_if(table.columns, [&](const Column& column) { return is_among(names, column.name); });
}

double to_three_digits(double value) { return to_significant_digits(value, 3); }

class ReportPolicy {
 public:
  ReportPolicy(const std::deque<Table>& tables, std::size_t min_count) : by_(min_count) {
    for (const Table& table : tables) {
      if (table.name == "metrics") find_hidden_samples(table);
      if (table.name == "medians") find_hidden_groups(table, "group", "deaths");
      if (table.name == "clusters") find_hidden_groups(table, "cluster", "");
      if (table.name == "term_support") find_rare_terms(table);
    }
  }

  /// False if the table has no rule.
  bool apply(Table& table) const {
    const std::string name = table.name;
    if (table.find("cluster") != nullptr && !name.starts_with("drawn")) drop_hidden_groups(table, "cluster");
    if (table.find("term") != nullptr) drop_rare_terms(table);
    if (name == "spline") drop_columns(table, {"log_knot"});  // the outer two are the first and last deaths
    if (name == "ranking" || name == "recommendation") return !shown_averages_.empty();
    if (is_among(with_rounded_counts, name)) {
      by_.round_counts(table, counts);
    } else if (is_among(of_samples, name)) {
      guard_sample_table(table);
    } else if (name == "averages" || name == "average_differences") {
      hide_where(
          table, [&](Row row) { return !shown_averages_.contains(key_of(table, row, {"group", "horizon"})); }, {},
          estimates);
    } else if (!is_among(without_counts, name)) {
      return guard_counts(table) || guard_curves(table) || guard_figures(table);
    }
    return true;
  }

 private:
  struct Sample {
    double snapshots;
    double deaths;
    bool is_hidden;
  };

  void find_hidden_samples(const Table& metrics) {
    std::vector<Row> firsts;
    for (const auto& [key, rows] : blocks_of(metrics, sample_key)) firsts.push_back(rows.front());
    Table samples = take(metrics, firsts);
    // The first group is everybody, which is the total of the others.
    Column side = number_column("is_total", {});
    for (const Row row : firsts)
      side.numbers.push_back(key_of(metrics, row, {"group"}) == key_of(metrics, 0, {"group"}) ? 1 : 0);
    samples.columns.push_back(std::move(side));
    const std::vector<bool> is_hidden = by_.rows_to_hide(samples, "snapshots", "deaths", {"is_total", "at", "horizon"});
    std::map<std::string, double> deaths_over_times;
    for (Row row = 0; row < samples.rows(); ++row) {
      const double deaths = number_at(samples, row, "deaths");
      samples_[key_of(samples, row, sample_key)] = {number_at(samples, row, "snapshots"), deaths, is_hidden[row]};
      const std::string key = key_of(samples, row, {"group", "horizon"});
      deaths_over_times[key] += deaths;
      if (deaths_over_times[key] >= by_.least()) shown_averages_.insert(key);
    }
  }

  void find_hidden_groups(const Table& table, std::string_view column, std::string_view part) {
    const std::vector<bool> is_hidden = by_.rows_to_hide(table, "patients", part, {});
    for (Row row = 0; row < table.rows(); ++row) {
      if (is_hidden[row]) hidden_groups_.insert(table.at(column).text_at(row));
    }
  }

  void find_rare_terms(const Table& support) {
    for (Row row = 0; row < support.rows(); ++row) {
      if (by_.is_small(number_at(support, row, "patients"))) rare_terms_.insert(support.at("term").text_at(row));
      if (number_at(support, row, "deaths") < by_.least()) terms_of_few_deaths_.insert(support.at("term").text_at(row));
    }
  }

  /// Residuals over time show when a term's few deaths came.
  void drop_rare_terms(Table& table) const {
    keep_rows(table, [&](Row row) {
      const std::string term = table.at("term").text_at(row);
      const std::string plain = term.substr(0, term.find(":log(time)"));
      return !rare_terms_.contains(plain) && !(table.name == "schoenfeld" && terms_of_few_deaths_.contains(plain));
    });
  }

  void drop_hidden_groups(Table& table, std::string_view column) const {
    keep_rows(table, [&](Row row) { return !hidden_groups_.contains(table.at(column).text_at(row)); });
  }

  void hide_where(Table& table, const std::function<bool(Row)>& holds, const Names& own_counts,
                  const Names& others) const {
    std::vector<bool> rows(table.rows());
    for (Row row = 0; row < rows.size(); ++row) rows[row] = holds(row);
    by_.hide(table, rows, own_counts, others);
  }

  Sample sample_of(const Table& table, Row row) const {
    const auto found = samples_.find(key_of(table, row, sample_key));
    return found == samples_.end() ? Sample{missing, missing, true} : found->second;
  }

  /// Whether a cell of the table of flags against deaths is small.
  bool has_small_cell(const Table& table, Row row) const {
    const Sample sample = sample_of(table, row);
    return splits_off_few(sample.snapshots, number_at(table, row, "flagged")) ||
           splits_off_few(sample.deaths, number_at(table, row, "sensitivity")) ||
           splits_off_few(sample.snapshots - sample.deaths, number_at(table, row, "specificity"));
  }

  bool splits_off_few(double all, double share) const {
    return by_.is_small(all * share) || by_.is_small(all * (1 - share));
  }

  void guard_sample_table(Table& table) const {
    const auto is_unsafe = [&](Row row) { return sample_of(table, row).is_hidden || has_small_cell(table, row); };
    if (table.name == "roc" || table.name.ends_with("_curves")) {
      keep_rows(table, std::not_fn(is_unsafe));
    } else {
      const std::vector<bool> is_small_tenth = table.name == "calibration"
                                                   ? by_.rows_to_hide(table, "snapshots", "deaths", model_sample_key)
                                                   : std::vector<bool>(table.rows());
      hide_where(table, [&](Row row) { return is_small_tenth[row] || is_unsafe(row); }, counts, estimates);
    }
    if (table.name == "decision_curves") {
      // With the share flagged, a net benefit would give the deaths among them.
      keep_rows(table, [&](Row row) {
        return !by_.is_small(sample_of(table, row).snapshots * number_at(table, row, "found"));
      });
      drop_columns(table, {"flagged", "found"});
    }
    if (table.name == "roc" || table.name == "classification") {
      thin(table, model_sample_key, [&](std::span<const Row> rows) {
        const Sample sample = sample_of(table, rows.back());
        const auto moves_few = [&](double all, std::string_view share) {
          return by_.is_small(all *
                              std::abs(number_at(table, rows.back(), share) - number_at(table, rows.front(), share)));
        };
        return !moves_few(sample.snapshots, "flagged") && !moves_few(sample.deaths, "sensitivity") &&
               !moves_few(sample.snapshots - sample.deaths, "specificity");
      });
    }
    by_.round_counts(table, counts);
    change_columns(table, estimates, to_three_digits);
  }

  /// The tables whose counts are the point, and stay exact.
  bool guard_counts(Table& table) const {
    const auto is_small_in = [&](std::string_view column) {
      return [&, column](Row row) { return by_.is_small(number_at(table, row, column)); };
    };
    const auto hide_part = [&](std::string_view whole, std::string_view part, const Names& block, const Names& others) {
      by_.hide(table, by_.rows_to_hide(table, whole, part, block), {part}, others);
      hide_where(table, is_small_in(whole), {whole}, {"median_follow_up"});
    };
    if (table.name == "flow") {
      table = by_.merge_flow(table);
    } else if (table.name == "cohort") {
      hide_part("count", "deaths", {}, {});
    } else if (table.name == "summary") {
      hide_part("patients", "patients_died", {"horizon"}, {"deaths"});
      for (const std::string_view column : counts) hide_where(table, is_small_in(column), {column}, {});
    } else if (table.name == "rates") {
      hide_part("patients", "cases", {"outcome"}, {"rate", "lower", "upper"});
      by_.round_counts(table, {"patients", "cases"});  // those with no outcome may be few
      change_columns(table, {"rate"}, to_hundredths);
    } else if (table.name == "table_one") {
      hide_where(table, is_small_in("patients"), {}, {"median", "q1", "q3"});
      change_columns(table, {"median", "q1", "q3"}, to_three_digits);  // each may be one patient's value
      by_.hide(table, by_.rows_to_hide(table, "patients", "", {"variable", "group"}), {"patients"}, {"share"});
    } else if (table.name == "characteristics") {
      hide_where(table, is_small_in("patients"), {}, {"mean", "sd"});
      by_.hide(table, by_.rows_to_hide(table, "patients", "", {"term", "cluster"}), {"patients"}, {"share"});
      by_.round_counts(table, {"patients", "missing"});
      change_columns(table, {"share"}, to_hundredths);
    } else {
      return table.name == "clusters";
    }
    return true;
  }

  bool guard_curves(Table& table) const {
    if (table.name == "baseline") {  // each row is a later death
      thin(table, {"model"}, [&](std::span<const Row> rows) { return static_cast<double>(rows.size()) > by_.least(); });
      const auto blocks = blocks_of(table, {"model"});
      keep_rows(table, [&](Row row) { return row != blocks.at(key_of(table, row, {"model"})).front(); });
      change_columns(table, {"cox", "royston_parmar"}, to_three_digits);
      return true;
    }
    if (!is_among({"curves", "survival", "at_risk", "medians", "restricted_means"}, table.name)) return false;
    if (table.find("group") == nullptr) return true;  // a trajectory's mean and eigenfunctions
    drop_hidden_groups(table, "group");
    if (table.name == "at_risk") drop_columns(table, estimates);
    if (table.name == "curves" || table.name == "survival") {
      const auto alive = [&](Row row) { return number_at(table, row, "estimate"); };
      const auto has_enough = [&](Row from, Row to, double steps) {
        return std::max(steps, number_at(table, to, "at_risk") * (1 - alive(to) / alive(from))) >= by_.least();
      };
      const auto starts_with_few = [&](Row row) {
        return alive(row) < 1 && number_at(table, row, "at_risk") * (1 - alive(row)) < by_.least();
      };
      if (table.name == "survival") keep_rows(table, std::not_fn(starts_with_few));
      thin(table, {"group"}, [&](std::span<const Row> rows) {
        double steps = 0;
        for (std::size_t i = 1; i < rows.size(); ++i) steps += alive(rows[i]) < alive(rows[i - 1]) ? 1 : 0;
        return number_at(table, rows.back(), "at_risk") >= by_.least() &&
               (steps == 0 || has_enough(rows.front(), rows.back(), steps));
      });
    }
    by_.round_counts(table, {"at_risk"});
    change_columns(table, estimates, to_three_digits);
    return true;
  }

  bool guard_figures(Table& table) const {
    if (table.name == "lab_means" || table.name == "score_cells") {
      keep_rows(table, [&](Row row) { return !by_.is_small(number_at(table, row, "patients")); });
      by_.round_counts(table, counts);
    } else if (table.name == "lab_shares") {
      keep_rows(table, [&](Row row) { return !by_.is_small(number_at(table, row, "visits")); });
      by_.round_counts(table, counts);
      change_columns(table, {"share"}, to_hundredths);
    } else if (table.name == "shifts") {
      hide_where(
          table,
          [&](Row row) { return splits_off_few(number_at(table, row, "snapshots"), number_at(table, row, "missing")); },
          {}, {"missing"});
      by_.round_counts(table, counts);
      change_columns(table, {"missing"}, to_hundredths);
      change_columns(table, {"index", "p"}, to_three_digits);
    } else if (table.name == "performance") {
      const auto has_few = [&](Row row) {
        return splits_off_few(number_at(table, row, "snapshots"),
                              number_at(table, row, "deaths") / number_at(table, row, "snapshots"));
      };
      hide_where(table, has_few, {"deaths"}, estimates);
      by_.round_counts(table, counts);
      change_columns(table, estimates, to_three_digits);
    } else if (table.name == "unforeseen") {
      by_.hide(table, by_.rows_to_hide(table, "seen", "unwarned", {"lead"}), {"unwarned"}, {"share"});
      by_.round_counts(table, {"seen", "unwarned", "not_yet_seen"});
      change_columns(table, {"share"}, to_hundredths);
    } else {
      return table.name == "cluster_curves" || table.name == "cluster_scores";
    }
    return true;
  }

  static double to_hundredths(double share) { return std::round(100 * share) / 100; }

  Suppressor by_;
  std::map<std::string, Sample> samples_;
  std::set<std::string> shown_averages_;
  std::set<std::string> hidden_groups_;
  std::set<std::string> rare_terms_;
  std::set<std::string> terms_of_few_deaths_;
};

}  // namespace

std::deque<Table> tables_for_report(std::deque<Table> tables, std::size_t min_count) {
  std::erase_if(tables, [](const Table& table) { return table.rows() == 0; });
  for (Table& table : tables) {
    // A refusal may name a patient or quote a cell.
    if (table.name == "failures") drop_columns(table, {"reason"});
  }
  if (min_count <= 1) return tables;
  const ReportPolicy policy(tables, min_count);
  std::deque<Table> safe;
  for (Table& table : tables) {
    if (policy.apply(table) && table.rows() > 0) safe.push_back(std::move(table));
  }
  return safe;
}

}  // namespace prognosa
