#include "prognosa/trajectories/trajectories.h"

#include <algorithm>
#include <cmath>

#include "prognosa/cohort/flow.h"
#include "prognosa/trajectories/conditions.h"
#include "prognosa/trajectories/trajectory_options.h"

namespace prognosa {
namespace {

namespace own = option::trajectory;

void require_in_domain(double value, Transform transform, const std::function<std::string()>& place) {
  if (std::isinf(value)) refuse("{}: the value is infinite. Correct it, or leave it empty.", place());
  if (transform == Transform::logit && (value <= 0 || value >= 1))
    refuse("{}: {} has no logit, which needs a value between 0 and 1. Correct it, or take --transform out.", place(),
           value);
  if (transform == Transform::log && value <= 0)
    refuse("{}: {} has no log, which needs a value above 0. Correct it, or take --transform out.", place(), value);
}

/// Narrows the patients, rule by rule.
class Gatherer {
 public:
  Gatherer(const Cohort& cohort, std::vector<Row> candidates, const VisitSource& source, const Settings& settings)
      : cohort_(cohort),
        source_(source),
        settings_(settings),
        patients_(std::move(candidates)),
        is_to_death_(settings[own::align] == Alignment::death),
        visits_(cohort.size()) {
    const std::vector<Row>& owner = source.visits.patient;
    for (std::size_t i = 0; i < owner.size(); ++i)
      visits_[owner[i]] = {i > 0 && owner[i - 1] == owner[i] ? visits_[owner[i]].begin : i, i + 1};
    add_flow_step(found_.flow, "in the cohort", patients_.size());
  }

  Trajectories run(const Context& context) {
    keep_status();
    keep_included(context);
    if (const auto least = static_cast<std::size_t>(settings_[own::min_year_visits]); least > 0) {
      keep(fmt::format("{} or more in the last year", count_of(least, "visit")),
           [&](Row i) { return distinct_days(patients_[i], days_per_year) >= least; });
    }
    const SparseCurves curves = daily_means();
    const auto least = static_cast<std::size_t>(settings_[own::min_visits]);
    found_.seen = take(curves, keep(fmt::format("{} or more in the last {}", count_of(least, "visit"),
                                                format_duration(settings_[own::window])),
                                    [&](Row i) { return curves[i].size() >= least; }));
    found_.ends = ends();
    found_.scaled = found_.seen;
    const Transform transform = settings_[own::transform];
    for (double& value : found_.scaled.values) {
      if (transform != Transform::none) value = std::log(transform == Transform::logit ? value / (1 - value) : value);
    }
    return std::move(found_);
  }

 private:
  /// Gives the places of those who stay.
  template <class Holds>
  std::vector<Row> keep(const std::string& rule, Holds holds) {
    std::vector<Row> kept = rows_where(patients_.size(), holds);
    if (kept.empty())
      refuse("none of the {} left in {} meets the rule '{}'. Relax it{}.", count_of(patients_.size(), "patient"),
             cohort_.file, rule, is_to_death_ && found_.flow.rows() == 1 ? ", or for the living use --align last" : "");
    add_flow_step(found_.flow, rule, kept.size());
    patients_ = take(patients_, kept);
    return kept;
  }

  void keep_status() {
    const Status status = settings_.given(own::status).value_or(is_to_death_ ? Status::died : Status::all);
    if (is_to_death_ && status != Status::died)
      refuse("the living have no death to count back from. Add --align last.");
    if (status == Status::all) return;
    keep(status == Status::died ? "died" : "not known to have died",
         [&](Row i) { return cohort_.died_by(patients_[i], infinity) == (status == Status::died); });
  }

  void keep_included(const Context& context) {
    const auto condition = settings_.given(own::include);
    if (!condition) return;
    const std::vector<double> holds = truth_at(*condition, cohort_, ends(), own::include.name);
    if (const auto unknown = static_cast<std::size_t>(std::ranges::count_if(holds, is_missing)); unknown > 0)
      context.warn("a value in --include is missing: {} left out.", count_of(unknown, "patient"));
    keep(std::string(settings_.text(own::include)), [&](Row i) { return holds[i] == 1; });
  }

  double end_of(Row patient) const {
    if (is_to_death_) return cohort_.time[patient];
    return visits_[patient].size() == 0 ? 0 : source_.visits.at[visits_[patient].end - 1];
  }

  Points ends() const {
    Points points{patients_};
    for (const Row patient : patients_) points.at.push_back(end_of(patient));
    return points;
  }

  double day_of(std::size_t visit) const {
    return std::floor(source_.visits.at[visit]) - std::floor(end_of(source_.visits.patient[visit]));
  }

  IndexRange visits_within(Row patient, double window) const {
    IndexRange recent = visits_[patient];
    while (recent.size() > 0 && day_of(recent.begin) < -window) ++recent.begin;
    return recent;
  }

  std::size_t distinct_days(Row patient, double window) const {
    const IndexRange recent = visits_within(patient, window);
    std::size_t count = 0;
    for (std::size_t i = recent.begin; i < recent.end; ++i)
      count += i == recent.begin || day_of(i) != day_of(i - 1) ? 1 : 0;
    return count;
  }

  SparseCurves daily_means() {
    const double window = settings_[own::window];
    const Transform transform = settings_[own::transform];
    std::vector<Row> wanted;
    for (const Row patient : patients_) {
      const IndexRange recent = visits_within(patient, window);
      for (std::size_t i = recent.begin; i < recent.end; ++i) wanted.push_back(static_cast<Row>(i));
    }
    const VisitValues given = wanted.empty() ? VisitValues() : source_.values(wanted);
    const std::vector<double>& values = given.values;
    found_.method = given.method;
    SparseCurves curves;
    std::size_t next = 0;
    for (const Row patient : patients_) {
      double on_the_day = 0;
      for (; next < wanted.size() && source_.visits.patient[wanted[next]] == patient; ++next) {
        if (is_missing(values[next])) continue;
        require_in_domain(values[next], transform, [&] { return source_.place(wanted[next]); });
        const auto day = static_cast<std::int32_t>(day_of(wanted[next]));
        if (on_the_day == 0 || day != curves.days.back()) {
          curves.days.push_back(day);
          curves.values.push_back(0);
          on_the_day = 0;
        }
        curves.values.back() += (values[next] - curves.values.back()) / ++on_the_day;
      }
      curves.starts.push_back(curves.days.size());
    }
    return curves;
  }

  const Cohort& cohort_;
  const VisitSource& source_;
  const Settings& settings_;
  std::vector<Row> patients_;
  bool is_to_death_;
  std::vector<IndexRange> visits_;  ///< By patient of the cohort.
  Trajectories found_;
};

}  // namespace

Trajectories Trajectories::gather(const Cohort& cohort, std::vector<Row> candidates, const VisitSource& source,
                                  const Settings& settings, const Context& context) {
  return Gatherer(cohort, std::move(candidates), source, settings).run(context);
}

std::function<double(double)> back_transform(const Settings& settings) {
  return [transform = settings[own::transform]](double value) {
    if (transform == Transform::none) return value;
    return transform == Transform::logit ? 1 / (1 + std::exp(-value)) : std::exp(value);
  };
}

}  // namespace prognosa
