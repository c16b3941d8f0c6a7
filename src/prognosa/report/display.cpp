#include "prognosa/report/display.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "prognosa/base/duration.h"
#include "prognosa/report/small_counts.h"

namespace prognosa {
namespace {

const std::map<std::string_view, std::string_view> captions{
    {"averages", "each metric's mean over the times of prediction"},
    {"average_differences", "model minus versus, averaged over the times of prediction"},
    {"calibration", "predicted and observed risk by tenth of risk"},
    {"calibration_tests", "Wald tests that deaths are as expected in every tenth"},
    {"classification", "what flagging at each threshold would do"},
    {"candidates", "each scale and number of knots"},
    {"choice", "the panels of best mean rank, each beside the leader on their common visits"},
    {"corrections", "what is added to the log odds or log hazard, and what they are multiplied by"},
    {"covariates", "the patients' columns, and the share with a value"},
    {"measurement_summary", "how many patients have each, and the share who do ever and by time 0"},
    {"event_summary", "how many patients have each, and the share who do ever and by time 0"},
    {"cutoffs", "what flagging at the Youden cutoff would do"},
    {"panels", "the best at each horizon, on the patients held out to choose"},
    {"sizes", "the best panel of each size"},
    {"coefficients", "a positive estimate means more risk"},
    {"mean_risks", "the mean predicted risk, and the Kaplan-Meier risk"},
    {"medians", "days of survival"},
    {"optimism", "how much the apparent scores flatter the models"},
    {"path", "the fit at each size of penalty"},
    {"quantiles", "the days until the risk reaches each quantile"},
    {"restricted_means", "the expected days alive within the horizon"},
    {"schoenfeld", "each effect over spans of follow-up"},
    {"spline", "the curve in log time where every term is 0"},
    {"differences", "model minus versus, on the same resamples of patients"},
    {"effects", "effects that change with the time of the snapshot"},
    {"ranking", "IPA over all times and horizons, and its gap to the leader's on the same resamples"},
    {"weights", "each model's share in the ensemble"},
    {"table_one", "the patients at the first time of prediction"},
    {"sample_size", "Riley's minimum for each model, beside the training patients"},
    {"permutation_importance", "what is lost when an input is shuffled among the patients"},
    {"effect_curves", "the mean risk if everybody had the value"},
    {"contributions", "how far each term moves the patient from an average one"},
    {"final_coefficients", "those of the models fitted to all the development patients"},
    {"calibration_curves", "observed risk, smoothed along predicted risk"},
    {"decision_curves", "the net benefit of flagging at each threshold"},
    {"record", "what repeats the study"},
    {"characteristics", "who is in each cluster"},
    {"cluster_curves", "each cluster's smoothed mean, and centiles of its fitted curves"},
    {"cluster_scores", "each cluster's share, and where its scores lie"},
    {"components", "the ways in which curves differ, and each one's share of the variance"},
    {"flow", "who is left after each rule"},
    {"importance", "how much each term's splits improved the fit"},
    {"learning", "the loss on held-out patients after each round or epoch"},
    {"membership", "the odds of being in the cluster, and not in that of least risk"},
    {"mixtures", "each number of clusters. The lowest BIC is best"},
    {"outcomes", "the odds of each kind of care, in the cluster against versus"},
    {"rates", "the share of each cluster who got each kind of care"},
    {"trials", "each setting that was tried, and its cross-validated score"},
    {"what_if", "the risk as things are, and after the changes"},
    {"unforeseen", "of those seen by each lead, in days, how many had had no visit at the threshold"},
    {"metrics", "how well the risks match what happened"},
    {"worklist", "the living patients over the threshold"},
    {"over_cap", "over the threshold too, but past the cap"},
    {"unscored", "they have no risk, which does not mean that it is low"},
    {"left", "on the previous list, and not on this one"},
    {"alarms", "the changes that are large and beyond chance"},
    {"shifts", "each input and the prediction, against training"},
    {"performance", "calibration and AUC, once outcomes are known"},
    {"periods", "the spans after a snapshot that are fitted apart"},
    {"predictions", "the chance of death within the horizon, unless the note says otherwise"}};

/// In these tables `at` is a patient's own day, and the other columns are the user's.
bool is_about_patients(const Table& table) { return table.find("patient_id") != nullptr; }

std::string format_number(double value, std::string_view column) {
  if (is_missing(value)) return "";
  const double size = std::abs(value);
  if (column == "p") return value < 0.001 ? "<0.001" : fmt::format("{:.3f}", value);
  if (size >= 1e9 || (size < 0.001 && size > 0 && column != "change")) return fmt::format("{:.2e}", value);
  return fmt::format("{:.{}f}", value + 0.0, size >= 100 ? 1 : 3);
}

DisplayColumn display_column(const Table& table, const Column& column, std::size_t rows, std::size_t min_count) {
  DisplayColumn shown{.heading = column.name, .is_number = !column.is_text};
  const bool is_duration =
      column.name == "horizon" ||
      (!is_about_patients(table) && (column.name == "at" || column.name == "period" || column.name == "until"));
  const auto is_whole = [](double value) {
    return !std::isfinite(value) || (value == std::floor(value) && std::abs(value) < 1e15);
  };
  const bool is_estimate = column.name == "p" || column.name == "risk" || column.name == "estimate" ||
                           column.name == "days" || column.name == "previous_risk" || column.name == "change" ||
                           table.name == "what_if";
  const bool in_full = (!is_estimate || column.name == "at") &&
                       (is_about_patients(table) || std::ranges::all_of(column.numbers, is_whole));
  for (std::size_t row = 0; row < rows; ++row) {
    if (column.is_text || column.missing_at(row)) {
      shown.cells.push_back(column.text_at(row));
    } else if (column.numbers[row] == small_count && min_count > 0) {
      shown.cells.push_back(fmt::format("<{}", min_count));
    } else if (is_duration) {
      shown.cells.push_back(format_duration(column.numbers[row]));
    } else if (table.name == "coefficients" && (column.name == "estimate" || column.name == "balanced") &&
               std::abs(column.numbers[row]) < 0.01 && column.numbers[row] != 0) {
      shown.cells.push_back(fmt::format("{:.2e}", column.numbers[row]));  // a large unit, whose digits still matter
    } else if (in_full) {
      shown.cells.push_back(fmt::format("{:.{}g}", column.numbers[row], is_whole(column.numbers[row]) ? 15 : 6));
    } else {
      shown.cells.push_back(format_number(column.numbers[row], column.name));
    }
  }
  return shown;
}

DisplayColumn display_interval(const Column& lower, const Column& upper, std::size_t rows) {
  DisplayColumn shown{.heading = "95% interval", .is_number = true};
  for (std::size_t row = 0; row < rows; ++row) {
    const bool exists = !lower.missing_at(row) && !upper.missing_at(row);
    shown.cells.push_back(
        exists ? format_number(lower.numbers[row], "") + " to " + format_number(upper.numbers[row], "") : "");
  }
  return shown;
}

/// Characters on the screen: bytes that do not continue a UTF-8 character.
std::size_t width_of(std::string_view text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](char c) { return (static_cast<unsigned char>(c) & 0xC0U) != 0x80U; }));
}

void append_cell(std::string text, std::size_t width, bool to_right, std::string& line) {
  std::ranges::replace_if(text, [](char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7F'; }, ' ');
  const std::string padding(width - width_of(text), ' ');
  line += "  " + (to_right ? padding + text : text + padding);
}

}  // namespace

bool is_chart_data(const Table& table) {
  constexpr std::array names{"at_risk",         "baseline",    "curves", "lab_means",  "learning",
                             "lab_shares",      "path",        "roc",    "schoenfeld", "calibration_curves",
                             "decision_curves", "term_support"};
  return std::ranges::count(names, table.name) > 0;
}

DisplayTable display(const Table& table, std::size_t most_rows, std::size_t min_count) {
  DisplayTable shown{.name = table.name, .rows = std::min(table.rows(), most_rows)};
  shown.omitted = table.rows() - shown.rows;
  if (const auto caption = captions.find(table.name); caption != captions.end()) shown.caption = caption->second;
  std::string interval;  // one is enough to read
  for (const char* ratio : {"hr_", "or_"}) {
    if (table.find(fmt::format("{}lower", ratio)) != nullptr) interval = ratio;
  }
  const bool has_interval = table.name != "snapshots" && table.find(interval + "upper") != nullptr;
  for (const Column& column : table.columns) {
    const bool is_limit = has_interval && !column.name.starts_with("gap_") &&
                          (column.name.ends_with("lower") || column.name.ends_with("upper"));
    if (is_limit && column.name != interval + "lower") continue;
    DisplayColumn next = is_limit ? display_interval(column, table.at(interval + "upper"), shown.rows)
                                  : display_column(table, column, shown.rows, min_count);
    const bool always_shown = column.name == "estimate" || column.name == "risk" || table.name == "snapshots";
    if (always_shown || !std::ranges::all_of(next.cells, &std::string::empty)) shown.columns.push_back(std::move(next));
  }
  return shown;
}

std::string to_terminal_text(const DisplayTable& table) {
  std::vector<std::string> lines(table.rows + 1);
  for (const DisplayColumn& column : table.columns) {
    std::size_t width = width_of(column.heading);
    for (const std::string& cell : column.cells) width = std::max(width, width_of(cell));
    append_cell(column.heading, width, column.is_number, lines[0]);
    for (std::size_t row = 0; row < table.rows; ++row)
      append_cell(column.cells[row], width, column.is_number, lines[row + 1]);
  }
  std::string text = table.caption.empty() ? table.name + "\n" : fmt::format("{}: {}\n", table.name, table.caption);
  for (const std::string& line : lines) text.append(line, 0, line.find_last_not_of(' ') + 1).push_back('\n');
  if (table.omitted > 0) text += fmt::format("  ... and {} more rows.\n", table.omitted);
  return text;
}

}  // namespace prognosa
