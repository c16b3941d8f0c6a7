#include <boost/random/exponential_distribution.hpp>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/uniform_01.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "prognosa/base/parallel.h"
#include "prognosa/base/random.h"
#include "prognosa/simulation/simulation.h"

namespace prognosa {
namespace {

struct Lab {
  std::string name;
  double usual;
  double sd;
  double drift;  ///< In standard deviations, by the day of death.
  bool is_skewed = false;
  double measured = 0.97;  ///< How often it is in its tube, if that is drawn.
};

std::vector<Lab> make_labs(std::size_t count) {
  std::vector<Lab> labs{{"albumin", 3.8, 0.45, -1.6}, {"ldh", 220, 0.45, 1.3, true}, {"neutrophils", 60, 8, 1.3}};
  for (std::size_t k = labs.size(); k < count; ++k) {
    const auto place = static_cast<double>(k);
    labs.push_back({fmt::format("lab{:02}", k + 1), 20, k % 3 == 0 ? 0.8 : 2, 0.6 * std::sin(2.4 * place), k % 3 == 0,
                    0.85 + 0.12 * std::cos(place)});
  }
  return labs;
}

struct Patient {
  double time;
  double event;
  std::int32_t tumour;
  std::int32_t site;
  std::vector<double> days;
  std::vector<std::int32_t> labs;
  std::vector<double> values;
};

Patient draw_patient(const LabCohort& cohort, std::span<const Lab> labs, Random random) {
  constexpr double days_between_visits = 8;
  constexpr double days_of_decline = 70;
  const auto normal = [&] { return random.draw(boost::random::normal_distribution()); };
  const auto uniform = [&] { return random.draw(boost::random::uniform_01()); };
  const auto exponential = [&] { return random.draw(boost::random::exponential_distribution()); };
  const double death = std::floor((cohort.decedents ? 366 : 1) + 450 * exponential());
  const double last_contact = cohort.decedents ? infinity : std::floor(30 + 1000 * uniform());
  Patient patient{std::min(death, last_contact), death <= last_contact ? 1.0 : 0.0,
                  static_cast<std::int32_t>(random.below(5)), static_cast<std::int32_t>(random.below(3))};
  const double frailty = std::exp(0.4 * normal());
  std::vector<double> own_levels(labs.size());
  for (double& level : own_levels) level = normal();
  double day = cohort.decedents ? death - 365 : 0;
  while (day < patient.time) {
    const double decline = frailty * std::exp((day - death) / days_of_decline);
    const std::array is_drawn{uniform() < 0.92, uniform() < 0.88};  // two tubes, each with half of the labs
    for (std::size_t k = 0; k < labs.size(); ++k) {
      const Lab& lab = labs[k];
      if (!is_drawn[k % 2] || uniform() > lab.measured) continue;
      const double shift = lab.sd * (lab.drift * decline + (own_levels[k] + normal()) / std::numbers::sqrt2);
      patient.days.push_back(day);
      patient.labs.push_back(static_cast<std::int32_t>(k));
      patient.values.push_back(
          std::max(0.1, std::round(100 * (lab.is_skewed ? lab.usual * std::exp(shift) : lab.usual + shift)) / 100));
    }
    day += 1 + std::floor(days_between_visits * exponential());
  }
  return patient;
}

}  // namespace

Results simulate_labs(const LabCohort& cohort, std::uint64_t seed) {
  const std::vector<Lab> labs = make_labs(cohort.labs);
  std::vector<Patient> drawn(cohort.patients);
  parallel_for(drawn.size(),
               [&](std::size_t p) { drawn[p] = draw_patient(cohort, labs, Random(seed, Stream::simulation, p)); });

  Table patients("patients", {"patient_id", "time", "event"});
  patients.columns.push_back(text_column("tumour", {}, {"breast", "colon", "lung", "pancreas", "stomach"}));
  patients.columns.push_back(text_column("site", {}, {"east", "north", "south"}));
  patients.columns.push_back(text_column("split", {}, {"train", "test"}));
  Table records("measurements", {"patient_id", "time", "name", "value"});
  records.columns[2].is_text = true;
  Table truth("truth");
  for (const Lab& lab : labs) {
    records.columns[2].levels.push_back(lab.name);
    truth.add_row({{"term", lab.name}, {"drift", lab.drift}});
  }
  for (std::size_t p = 0; p < drawn.size(); ++p) {
    const Patient patient = std::move(drawn[p]);
    const auto id = static_cast<double>(p + 1);
    auto column = patients.columns.begin();
    for (const double value : {id, patient.time, patient.event}) (column++)->numbers.push_back(value);
    for (const std::int32_t code : {patient.tumour, patient.site, static_cast<std::int32_t>(p % 2)})
      (column++)->codes.push_back(code);
    records.columns[0].numbers.resize(records.rows() + patient.days.size(), id);
    std::ranges::copy(patient.days, std::back_inserter(records.columns[1].numbers));
    std::ranges::copy(patient.labs, std::back_inserter(records.columns[2].codes));
    std::ranges::copy(patient.values, std::back_inserter(records.columns[3].numbers));
  }
  Results results;
  for (Table* table : {&patients, &records, &truth}) results.tables.push_back(std::move(*table));
  return results;
}

}  // namespace prognosa
