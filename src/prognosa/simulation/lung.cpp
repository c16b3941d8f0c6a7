#include <boost/random/exponential_distribution.hpp>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/uniform_01.hpp>

#include <algorithm>
#include <cmath>

#include "prognosa/base/duration.h"
#include "prognosa/base/parallel.h"
#include "prognosa/base/random.h"
#include "prognosa/simulation/simulation.h"

namespace prognosa {
namespace {

struct Level {
  std::string name;
  double percent;
  double effect;
};
struct Factor {
  std::string name;
  std::vector<Level> levels;  ///< In byte order, so that the first is the reference.
};
struct Measure {
  std::string name;
  double mean;
  double sd;
  double least;
  double precision;
  double effect;
};

// The mix of patients follows Table 1 of the landmark study that docs/landmark.md cites. The effects are made up.
const std::vector<Factor> factors{
    {"sex", {{"female", 46.3, 0}, {"male", 53.7, 0.2}}},
    {"smoking", {{"no", 10.5, 0}, {"yes", 89.5, 0.1}}},
    {"mutation", {{"no", 91.6, 0}, {"yes", 8.4, -0.35}}},
    {"race", {{"asian", 2, 0}, {"black", 8.2, 0}, {"hispanic", 2.3, 0}, {"other", 15.6, 0}, {"white", 71.9, 0}}},
    {"histology", {{"nos", 4.6, 0}, {"nscc", 67.9, -0.15}, {"scc", 27.5, 0}}},
    {"treatment",
     {{"chemo", 50.9, 0},
      {"chemo_io", 11.9, -0.25},
      {"chemo_mab", 12.5, -0.1},
      {"io", 13.7, -0.2},
      {"other", 0.7, 0},
      {"study", 3.2, -0.1},
      {"tki", 7.1, -0.15}}},
    {"split", {{"test", 100.0 / 3, 0}, {"train", 200.0 / 3, 0}}}};
const std::vector<Measure> measures{
    {"age", 68.2, 9.6, 25, 1, 0.01}, {"weight", 74.9, 18.4, 35, 10, -0.004}, {"lymphocytes", 1.4, 0.6, 0.1, 100, -0.1}};

constexpr double albumin_effect = -1.2;
constexpr double ecog_effect = 0.35;
constexpr double log_daily_hazard = -6.7;
constexpr int weeks_followed = 208;
constexpr double visit_chance = 0.3;
constexpr double mean_days_to_loss = 1100;
constexpr double weekly_persistence = 0.93;  ///< Half of a swing is gone in about 10 weeks.

struct Record {
  double time;
  std::int32_t name;
  double value;
};

struct Patient {
  std::vector<std::int32_t> levels;
  std::vector<double> values;
  double time = 0;
  double event = 0;
  std::vector<Record> records;
};

class PatientSimulator {
 public:
  PatientSimulator(const LungCohort& cohort, std::uint64_t seed, std::size_t number)
      : cohort_(cohort), random_(seed, Stream::simulation, number) {}

  Patient run() && {
    const double fixed_effects = draw_covariates();
    const double own_albumin = 3.7 + 0.25 * normal();
    const double own_ecog = 1 + 0.6 * normal();
    const double last_contact = std::min(std::ceil(mean_days_to_loss * exponential()), weeks_followed * days_per_week);
    double hazard_left = exponential();
    double swing = normal();
    for (int week = 0;; ++week) {
      const double day = week * days_per_week;
      const double albumin = std::round(10 * std::clamp(own_albumin + cohort_.swing * swing, 1.0, 6.0)) / 10;
      const double ecog = std::round(std::clamp(own_ecog - cohort_.swing * swing, 0.0, 4.0));
      if (week == 0 || uniform() < visit_chance) {
        if (week == 0 || uniform() < 0.85) patient_.records.push_back({day, 0, albumin});
        if (week == 0 || uniform() < 0.7) patient_.records.push_back({day, 1, ecog});
      }
      const double strength = 1 + cohort_.growth * std::min(day / days_per_year, 1.0);
      const double hazard = std::exp(log_daily_hazard + fixed_effects +
                                     strength * (albumin_effect * (albumin - 3.7) + ecog_effect * (ecog - 1)));
      const double death = hazard_left < hazard * days_per_week ? day + std::floor(hazard_left / hazard) + 1 : infinity;
      if (std::min(death, last_contact) <= day + days_per_week) {
        patient_.time = std::min(death, last_contact);
        patient_.event = death <= last_contact ? 1 : 0;
        return std::move(patient_);
      }
      hazard_left -= hazard * days_per_week;
      swing = weekly_persistence * swing + std::sqrt(1 - weekly_persistence * weekly_persistence) * normal();
    }
  }

 private:
  double normal() { return random_.draw(boost::random::normal_distribution()); }
  double uniform() { return random_.draw(boost::random::uniform_01()); }
  double exponential() { return random_.draw(boost::random::exponential_distribution()); }

  double draw_covariates() {
    double effects = 0;
    for (const Factor& factor : factors) {
      double percent = 100 * uniform();
      std::size_t level = 0;
      for (; level + 1 < factor.levels.size() && percent >= factor.levels[level].percent; ++level) {
        percent -= factor.levels[level].percent;
      }
      patient_.levels.push_back(static_cast<std::int32_t>(level));
      effects += factor.levels[level].effect;
    }
    for (const Measure& m : measures) {
      patient_.values.push_back(std::max(m.least, std::round((m.mean + m.sd * normal()) * m.precision) / m.precision));
      effects += m.effect * (patient_.values.back() - m.mean);
    }
    return effects;
  }

  const LungCohort& cohort_;
  Random random_;
  Patient patient_;
};

Table patients_table(const std::vector<Patient>& patients) {
  Table table("patients", {"patient_id", "time", "event"});
  for (const Measure& measure : measures) table.columns.push_back({.name = measure.name});
  for (const Factor& factor : factors) {
    Column& column = table.columns.emplace_back(text_column(factor.name, {}, {}));
    for (const Level& level : factor.levels) column.levels.push_back(level.name);
  }
  for (const Patient& patient : patients) {
    auto column = table.columns.begin();
    for (const double value : {static_cast<double>(table.rows() + 1), patient.time, patient.event})
      (column++)->numbers.push_back(value);
    for (const double value : patient.values) (column++)->numbers.push_back(value);
    for (const std::int32_t level : patient.levels) (column++)->codes.push_back(level);
  }
  return table;
}

Table measurements_table(const std::vector<Patient>& patients) {
  Table table("measurements", {"patient_id", "time", "name", "value"});
  table.columns[2] = text_column("name", {}, {"albumin", "ecog"});
  for (std::size_t p = 0; p < patients.size(); ++p) {
    for (const Record& record : patients[p].records) {
      table.columns[0].numbers.push_back(static_cast<double>(p + 1));
      table.columns[1].numbers.push_back(record.time);
      table.columns[2].codes.push_back(record.name);
      table.columns[3].numbers.push_back(record.value);
    }
  }
  return table;
}

Table truth_table(const LungCohort& cohort) {
  Table truth("truth");
  const auto add = [&](const std::string& term, double effect, double growth) {
    truth.add_row({{"term", term}, {"at_start", effect}, {"after_a_year", effect * (1 + growth)}});
  };
  add("albumin", albumin_effect, cohort.growth);
  add("ecog", ecog_effect, cohort.growth);
  for (const Measure& measure : measures) add(measure.name, measure.effect, 0);
  for (const Factor& factor : std::span(factors).first(factors.size() - 1)) {
    for (const Level& level : std::span(factor.levels).subspan(1)) add(factor.name + "=" + level.name, level.effect, 0);
  }
  return truth;
}

}  // namespace

Results simulate_lung(const LungCohort& cohort, std::uint64_t seed) {
  std::vector<Patient> patients(cohort.patients);
  parallel_for(patients.size(), [&](std::size_t p) { patients[p] = PatientSimulator(cohort, seed, p).run(); });
  Results results;
  results.tables.push_back(patients_table(patients));
  results.tables.push_back(measurements_table(patients));
  results.tables.push_back(truth_table(cohort));
  return results;
}

}  // namespace prognosa
