#include <boost/random/exponential_distribution.hpp>
#include <boost/random/normal_distribution.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "prognosa/base/random.h"
#include "prognosa/simulation/simulation.h"

namespace prognosa {
namespace {

// The sizes are those of the SEER-Medicare cohort of stage IV breast cancer: 46 treatments and 18 adverse events.
constexpr std::size_t treatments = 46;
constexpr std::size_t adverse_events = 18;
constexpr std::array diagnoses{"C78.7", "E11.9", "F03.90", "I21.4", "I50.9", "J44.1", "K74.60", "N18.3"};
constexpr double age_effect = 0.02;
constexpr double grade_effect = 0.25;

void add_patient(std::size_t number, double signal, Random random, Results& cohort) {
  const auto exponential = [&] { return random.draw(boost::random::exponential_distribution()); };
  const auto age = static_cast<double>(65 + random.below(30));
  const std::size_t grade = random.below(3);
  const double frailty = std::exp(signal * random.draw(boost::random::normal_distribution()));
  const double hazard =
      frailty * std::exp(age_effect * (age - 80) + grade_effect * (static_cast<double>(grade) - 1)) / 900;
  const double death = std::floor(1 + exponential() / hazard);
  const double time = std::min(death, static_cast<double>(1 + random.below(6000)));

  Table& events = cohort.table("events");
  const auto add_kind = [&](double days_apart, const std::function<std::string()>& name) {
    std::size_t count = 0;
    for (double day = days_apart * exponential(); day < time; ++count) {
      events.add_row({{"patient_id", number}, {"time", std::floor(day)}, {"name", name()}});
      day += days_apart * exponential();
    }
    return count;
  };
  const std::size_t treated = add_kind(30, [&] { return fmt::format("tr{:02}", 1 + random.below(treatments)); });
  const std::size_t harmed =
      add_kind(60 / frailty, [&] { return fmt::format("ae{:02}", 1 + random.below(adverse_events)); });
  add_kind(300 / frailty, [&] { return diagnoses.at(random.below(diagnoses.size())); });
  cohort.table("patients")
      .add_row({{"patient_id", number},
                {"time", time},
                {"event", death == time},
                {"age", age},
                {"grade", fmt::format("g{}", grade + 1)},
                {"final_treatments", treated},
                {"final_adverse_events", harmed}});
}

}  // namespace

Results simulate_claims(std::size_t patients, double signal, std::uint64_t seed) {
  Results cohort;
  for (std::size_t p = 0; p < patients; ++p) add_patient(p + 1, signal, Random(seed, Stream::simulation, p), cohort);
  Table& truth = cohort.table("truth");
  truth.add_row({{"term", "age"}, {"effect", age_effect}});
  truth.add_row({{"term", "each grade"}, {"effect", grade_effect}});
  truth.add_row({{"term", "an SD of hidden frailty"}, {"effect", signal}});
  return cohort;
}

}  // namespace prognosa
