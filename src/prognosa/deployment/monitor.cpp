#include "prognosa/deployment/monitor.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>

#include "prognosa/base/dates.h"
#include "prognosa/base/duration.h"
#include "prognosa/base/text.h"
#include "prognosa/deployment/freshness.h"
#include "prognosa/evaluation/scoring.h"
#include "prognosa/explanation/profiling.h"
#include "prognosa/explanation/swapped_inputs.h"
#include "prognosa/numeric/distributions.h"
#include "prognosa/numeric/sort.h"
#include "prognosa/stats/bootstrap.h"

namespace prognosa {
namespace {

constexpr double false_alarm_rate = 0.01;
constexpr double least_missing_change = 0.05;
constexpr double least_risk_ratio = 1.25;
constexpr double least_auc_fall = 0.05;
constexpr std::size_t fewest_snapshots = 11;
constexpr double fewest_deaths = 10;
constexpr std::size_t resamples = 200;

std::string period_of(double day, CalendarPeriod period) {
  const std::string date = format_date(std::floor(day));
  if (period == CalendarPeriod::quarter)
    return fmt::format("{}-Q{}", date.substr(0, 4), (std::stoi(date.substr(5, 2)) + 2) / 3);
  return date.substr(0, period == CalendarPeriod::month ? 7 : 4);
}

double normal_p(double z) { return t_p_value(z, infinity); }

/// A test, and what to say if it turns out to be an alarm.
struct Finding {
  std::string period;
  double at;
  std::string check;
  std::string subject;
  double p;
  bool is_large;
  std::string message;
  std::string known_in;  ///< The period in which its last outcome came in, if it waits for any.
};

/// The mean of the earlier periods' AUCs, each weighted by its snapshots.
struct EarlierAuc {
  double weight = 0;
  double sum = 0;
  double variance_sum = 0;
};

class Monitor {
 public:
  Monitor(const std::shared_ptr<const Model>& model, const Profile& profile, const Cohort& cohort,
          const MonitorPlan& plan, const Context& context)
      : model_(model), profile_(profile), cohort_(cohort), plan_(plan), context_(context) {
    for (Row patient = 0; patient < cohort.size(); ++patient)
      last_outcome_ = std::fmax(last_outcome_, cohort.index_date[patient] + cohort.time[patient]);
    for (const Records* records : {&cohort.measurements, &cohort.events}) {
      for (const Series& series : records->series) {
        for (std::size_t i = 0; i < series.time.size(); ++i)
          last_day_ = std::fmax(last_day_, cohort.index_date[series.patient[i]] + series.time[i]);
      }
    }
    for (const double day : cohort.index_date) last_day_ = std::fmax(last_day_, day);
    last_day_ = std::fmax(last_day_, last_outcome_);
  }

  Results run() {
    // With no outcomes, the dead would pass for living patients with old values at any later time.
    for (const Profile::Time& time :
         std::span(profile_.times).first(is_missing(last_outcome_) ? 1 : profile_.times.size()))
      watch(time);
    if (const Silence deaths = Silence::of_deaths(cohort_, last_day_); deaths.is_a_fault(0))
      findings_.push_back({period_of(last_day_, plan_.period), missing, "feed", "deaths", std::exp(-deaths.expected),
                           true, "none is recorded for over two months: check their feed"});
    if (shifts_.rows() == 0)
      refuse("no period has {} patients, so nothing can be compared. Give a longer --period.", fewest_snapshots);
    Results results{.tables = {alarms(), shifts_, performance_}};
    results.is_alarming = results.at("alarms").rows() > 0;
    results.remarks.push_back(fmt::format(
        "{}, in records up to {}.", results.is_alarming ? count_of(results.at("alarms").rows(), "alarm") : "No alarm",
        format_date(std::floor(last_day_))));
    return results;
  }

 private:
  void watch(const Profile::Time& time) {
    const std::vector<Row> dated =
        rows_where(cohort_.size(), [&](Row patient) { return cohort_.index_date[patient] + time.at <= last_day_; });
    const Points points = points_to_profile(cohort_, dated, time.at);
    std::map<std::string, std::vector<Row>> periods;
    for (Row row = 0; row < points.size(); ++row) periods[period_of(date_of(points, row), plan_.period)].push_back(row);
    std::erase_if(periods, [](const auto& entry) { return entry.second.size() < fewest_snapshots; });
    if (periods.empty()) return;
    const SwappedInputs snapshots(model_, cohort_, points);
    const Column risks = number_column(time.risk.name, snapshots.risks({}, std::span(&profile_.horizon, 1)));
    const std::vector<Column> inputs = columns_to_profile(snapshots);
    std::map<double, EarlierAuc> earlier;
    for (const auto& [period, rows] : periods) {
      for (const Column& input : inputs) {
        if (const Binned* usual = time.find(input.name)) compare(period, time, "input", *usual, take(input, rows));
      }
      compare(period, time, "prediction", time.risk, take(risks, rows));
      for (const double horizon : plan_.horizons) judge(period, time.at, horizon, take(points, rows), earlier[horizon]);
    }
  }

  double date_of(const Points& points, Row row) const {
    return cohort_.index_date[points.patient[row]] + points.at[row];
  }

  static std::string describe_shift(const Binned& usual, double median, double index) {
    if (is_missing(usual.median)) return fmt::format("the mix of its levels has changed (index {:.2f})", index);
    const double ratio = median / usual.median;
    const bool may_be_unit =
        usual.name != "risk" && ratio > 0 && std::isfinite(ratio) && std::max(ratio, 1 / ratio) >= 2;
    return fmt::format("its centre or spread has changed (index {:.2f}), with a median of {:.3g} against {:.3g}{}",
                       index, median, usual.median, may_be_unit ? ": check its unit" : "");
  }

  void compare(const std::string& period, const Profile::Time& time, const std::string& kind, const Binned& usual,
               const Column& own) {
    const auto size = static_cast<double>(own.size());
    const auto trained = static_cast<double>(time.patients);
    const std::vector<double> counts = usual.counts_in(own);
    const double known = std::reduce(counts.begin(), counts.end());
    const double gone = 1 - known / size;
    const Shift shift = known < fewest_snapshots
                            ? Shift()
                            : shift_between(counts, usual.shares, trained * (1 - usual.missing_share), !own.is_text);
    const Shift gaps = shift_between(std::array{known, size - known},
                                     std::array{1 - usual.missing_share, usual.missing_share}, trained, false);
    const double median = own.is_text || known < fewest_snapshots
                              ? missing
                              : to_significant_digits(quantile(sorted_known(own.numbers), 0.5), 3);
    shifts_.add_row({{"period", period},
                     {"at", time.at},
                     {"kind", kind},
                     {"name", usual.name},
                     {"snapshots", size},
                     {"median", median},
                     {"training_median", usual.median},
                     {"index", shift.index},
                     {"p", shift.p},
                     {"missing", gone},
                     {"training_missing", usual.missing_share}});
    findings_.push_back({period, time.at, "shift", usual.name, shift.p, shift.index >= plan_.least_shift,
                         describe_shift(usual, median, shift.index)});
    findings_.push_back({period, time.at, "missingness", usual.name, gaps.p,
                         std::abs(gone - usual.missing_share) >= least_missing_change,
                         fmt::format("it is missing {} often than in training, where {:.0f}% lacked it",
                                     gone > usual.missing_share ? "more" : "less", 100 * usual.missing_share)});
  }

  /// Only snapshots whose horizon has passed are judged: deaths are known sooner than survivals.
  void judge(const std::string& period, double at, double horizon, const Points& all, EarlierAuc& earlier) {
    const Points points =
        take(all, rows_where(all.size(), [&](Row row) {
               return cohort_.followed_past(all.patient[row], at) && date_of(all, row) + horizon < last_outcome_;
             }));
    if (points.size() < fewest_snapshots) return;
    const TestSet test(cohort_, points, {.grid = {at}}, {horizon});
    const Context quiet{.seed = context_.seed};
    const Predictions predictions = predictions_of(model_, "", test, {Purpose::validating}, quiet);
    const std::size_t scored =
        rows_where(points.size(), [&](Row row) { return !is_missing(predictions.risk[row]); }).size();
    const std::size_t settled = rows_where(points.size(), [&](Row row) {
                                  return !is_missing(predictions.risk[row]) &&
                                         (test.outcomes.died[row] != 0 || test.outcomes.time[row] > horizon);
                                }).size();
    if (settled < fewest_snapshots) return;
    ScoringPlan scoring{.metrics = {Metric::auc, Metric::oe_ratio, Metric::calibration_slope}, .resamples = resamples};
    if (predictions.is_score) scoring.metrics = {Metric::auc};
    const Scores scores = score(test, std::span(&predictions, 1), scoring, quiet).front();
    const ModelScores& own = scores.models.front();
    const double observed = scores.deaths == 0 ? 0 : scores.observed.risk;
    Cells cells{{"period", period},        {"at", at},
                {"horizon", horizon},      {"snapshots", scored},
                {"deaths", scores.deaths}, {"predicted", own.mean_risk},
                {"observed", observed}};
    for (std::size_t m = 0; m < scoring.metrics.size(); ++m) {
      const BootstrapInterval interval = percentile_interval(own.metrics[m].replicates);
      performance_.add_row(cells, {{"metric", name_of(scoring.metrics[m])},
                                   {"estimate", own.metrics[m].value},
                                   {"lower", interval.lower},
                                   {"upper", interval.upper}});
    }
    double latest = 0;
    for (Row row = 0; row < points.size(); ++row) latest = std::max(latest, date_of(points, row));
    const Finding finding{.period = period,
                          .at = at,
                          .subject = "risk within " + format_duration(horizon),
                          .known_in = period_of(latest + horizon, plan_.period)};
    if (!predictions.is_score) check_calibration(finding, observed, own.mean_risk, static_cast<double>(settled));
    const auto deaths = static_cast<double>(scores.deaths);
    if (std::min(deaths, static_cast<double>(settled) - deaths) >= fewest_deaths)
      check_auc(finding, own.metrics.front(), deaths, earlier);
  }

  /// On the arcsine scale, where a share's variance is `1 / 4n` whatever its size.
  void check_calibration(Finding finding, double observed, double predicted, double settled) {
    const double ratio = observed / predicted;
    finding.check = "calibration";
    finding.p = normal_p(
        2 * std::sqrt(settled) *
        (std::asin(std::sqrt((observed * settled + 0.375) / (settled + 0.75))) - std::asin(std::sqrt(predicted))));
    finding.is_large = ratio >= least_risk_ratio || ratio <= 1 / least_risk_ratio;
    finding.message = ratio > 1 ? "more patients died than the model predicted"
                                : "fewer patients died than the model predicted: check that deaths are recorded";
    findings_.push_back(std::move(finding));
  }

  void check_auc(Finding finding, const Estimate& auc, double weight, EarlierAuc& earlier) {
    const BootstrapInterval interval = percentile_interval(auc.replicates);
    const double variance = std::pow((interval.upper - interval.lower) / (2 * z95), 2);
    if (is_missing(variance) || is_missing(auc.value)) return;
    if (earlier.weight > 0) {
      const double before = earlier.sum / earlier.weight;
      finding.check = "auc";
      finding.p = normal_p((before - auc.value) /
                           std::sqrt(variance + earlier.variance_sum / (earlier.weight * earlier.weight)));
      finding.is_large = before - auc.value >= least_auc_fall;
      finding.message = fmt::format("the AUC is {:.2f}, and was {:.2f} in the earlier periods", auc.value, before);
      findings_.push_back(std::move(finding));
    }
    earlier = {earlier.weight + weight, earlier.sum + weight * auc.value,
               earlier.variance_sum + weight * weight * variance};
  }

  /// Bonferroni's rule, over the tests that count.
  Table alarms() {
    const std::string first = is_missing(plan_.since) ? "" : period_of(plan_.since, plan_.period);
    std::erase_if(findings_, [&](const Finding& finding) {
      return is_missing(finding.p) || std::max(finding.period, finding.known_in) < first;
    });
    if (findings_.empty())
      refuse(
          "no period from --since on has {} patients, so nothing can be said of it. Check that the extract is recent.",
          fewest_snapshots);
    std::ranges::stable_sort(findings_, {}, &Finding::period);
    Table table("alarms", {"period", "at", "check", "name", "p", "message"});
    for (const Finding& finding : findings_) {
      if (finding.is_large && finding.p * static_cast<double>(findings_.size()) < false_alarm_rate)
        table.add_row({{"period", finding.period},
                       {"at", finding.at},
                       {"check", finding.check},
                       {"name", finding.subject},
                       {"p", finding.p},
                       {"message", finding.message}});
    }
    return table;
  }

  const std::shared_ptr<const Model>& model_;
  const Profile& profile_;
  const Cohort& cohort_;
  const MonitorPlan& plan_;
  const Context& context_;
  double last_outcome_ = missing;
  double last_day_ = missing;
  std::vector<Finding> findings_;
  Table shifts_{"shifts"};
  Table performance_{"performance"};
};

}  // namespace

Results monitor_model(const std::shared_ptr<const Model>& model, const Profile& profile, const Cohort& cohort,
                      const MonitorPlan& plan, const Context& context) {
  return Monitor(model, profile, cohort, plan, context).run();
}

}  // namespace prognosa
