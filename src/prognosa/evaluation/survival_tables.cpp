#include "prognosa/evaluation/survival_tables.h"

#include <algorithm>

#include "prognosa/base/duration.h"
#include "prognosa/base/error.h"
#include "prognosa/base/text.h"
#include "prognosa/evaluation/groups.h"
#include "prognosa/numeric/distributions.h"
#include "prognosa/stats/log_rank.h"

namespace prognosa {
namespace {

Outcomes patient_outcomes(const Cohort& cohort) {
  Outcomes outcomes{.time = cohort.time, .entry = cohort.entry};
  for (Row patient = 0; patient < cohort.size(); ++patient) {
    if (!cohort.has_outcome(patient)) outcomes.time[patient] = 0;
    outcomes.died.push_back(cohort.event[patient] == 1 ? 1 : 0);
  }
  merge_near_ties(outcomes.time);
  return outcomes;
}

/// Tables of a million rows are made a column at a time.
class CurveRows {
 public:
  void add(std::size_t group, double time, double at_risk, const SurvivalEstimate& estimate) {
    groups_.push_back(static_cast<std::int32_t>(group));
    const std::array values{time, at_risk, estimate.survival, estimate.lower(), estimate.upper()};
    for (std::size_t c = 0; c < values.size(); ++c) table_.columns[c].numbers.push_back(values[c]);
  }

  Table finish(std::string name, std::vector<std::string> group_names) && {
    table_.name = std::move(name);
    table_.columns.insert(table_.columns.begin(), text_column("group", std::move(groups_), std::move(group_names)));
    return std::move(table_);
  }

 private:
  std::vector<std::int32_t> groups_;
  Table table_{"", {"time", "at_risk", "estimate", "lower", "upper"}};
};

/// The ends, and at most 500 deaths between: the earliest, which a log axis spreads out, and then even steps.
std::vector<double> chart_times(const KaplanMeier& curve) {
  std::vector<double> times{0};
  for (std::size_t k = 0; k < curve.steps.size(); k += 1 + std::min(k / 20, curve.steps.size() / 300))
    times.push_back(curve.steps[k].time);
  times.push_back(curve.last_time);
  times.erase(std::ranges::unique(times).begin(), times.end());
  return times;
}

}  // namespace

Results survival_tables(const Cohort& cohort, const SurvivalPlan& plan, const Context& context) {
  const Outcomes outcomes = patient_outcomes(cohort);
  std::vector<Row> order = order_by_time(outcomes);
  std::erase_if(order, [&](Row patient) { return !cohort.has_outcome(patient); });
  if (const std::size_t count = std::erase_if(order, [&](Row patient) { return !outcomes.is_observed(patient); });
      count > 0) {
    context.warn("no time at risk after entry: {} left out.", count_of(count, "patient"));
  }
  Groups groups{{"all"}, {order}};
  if (plan.by) {
    const Column& column = cohort.covariate(*plan.by, "by");
    groups = split_into_groups(column, order, "patient", context);
    std::erase_if(order, [&](Row patient) { return column.missing_at(patient); });
  }
  if (order.empty()) refuse("no patient of {} has a time, an event and a group. Fill them in.", cohort.file);

  std::vector<KaplanMeier> curves;
  double longest = 0;
  double common = infinity;
  for (const std::vector<Row>& rows : groups.rows) {
    const KaplanMeier& curve = curves.emplace_back(outcomes, rows);
    longest = std::max(longest, curve.last_time);
    if (curve.at(curve.last_time).survival > 0) common = std::min(common, curve.last_time);
  }

  Table medians("medians");
  Table means("restricted_means");
  std::array<CurveRows, 3> by_time;
  for (std::size_t g = 0; g < curves.size(); ++g) {
    const KaplanMeier& curve = curves[g];
    if (const double first = outcomes.entry.empty() ? 0 : std::ranges::min(take(outcomes.entry, groups.rows[g]));
        first > 0) {
      context.warn("nobody in the group {} is observed before day {:g}, so its curve is of those who lived until then.",
                   groups.names[g], first);
    }
    std::vector<double> death_times;
    double deaths = 0;
    for (const KaplanMeier::Step& step : curve.steps) {
      death_times.push_back(step.time);
      deaths += step.deaths;
    }
    const std::array times{plan.times.value_or(death_times), chart_times(curve), round_grid(longest, 8)};
    for (std::size_t t = 0; t < times.size(); ++t) {
      RiskCounter counter(outcomes, groups.rows[g]);
      for (const double time : times[t]) by_time[t].add(g, time, counter.at(time), curve.at(time));
    }
    const MedianEstimate median = curve.median();
    medians.add_row({{"group", groups.names[g]},
                     {"estimate", median.median},
                     {"lower", median.lower},
                     {"upper", median.upper},
                     {"patients", groups.rows[g].size()},
                     {"deaths", deaths}});
    for (const double horizon : plan.horizons.value_or(std::vector{std::min(common, longest)})) {
      const MeanEstimate mean = curve.restricted_mean(horizon);
      means.add_row({{"group", groups.names[g]},
                     {"horizon", horizon},
                     {"estimate", mean.mean},
                     {"se", mean.se},
                     {"lower", mean.mean - z95 * mean.se},
                     {"upper", mean.mean + z95 * mean.se}});
    }
  }
  Table tests("tests", {"test", "statistic", "df", "p"});
  if (curves.size() > 1)
    tests.add_row({{"test", "log-rank"}}, log_rank_test(outcomes, groups.rows, KaplanMeier(outcomes, order)).cells());
  return {.tables = {std::move(by_time[0]).finish("survival", groups.names), medians, means, tests,
                     std::move(by_time[1]).finish("curves", groups.names),
                     std::move(by_time[2]).finish("at_risk", groups.names)}};
}

}  // namespace prognosa
