#include <boost/random/exponential_distribution.hpp>
#include <boost/random/normal_distribution.hpp>

#include <cmath>

#include "prognosa/base/parallel.h"
#include "prognosa/base/random.h"
#include "prognosa/simulation/simulation.h"

namespace prognosa {

Results simulate_flat(std::size_t patients, std::size_t covariates, std::uint64_t seed) {
  constexpr double shape = 1.2;
  constexpr double scale_days = 900;
  constexpr std::size_t longest_follow_up = 3000;
  constexpr std::size_t first_covariate = 3;

  Table table("patients", {"patient_id", "time", "event"});
  Table truth("truth");
  std::vector<double> effects;
  for (std::size_t j = 0; j < covariates; ++j) {
    // Sizes fall off with the column, so that the spread of risks is much the same at any width.
    effects.push_back((j % 2 == 0 ? 0.5 : -0.5) / static_cast<double>(j + 1));
    table.columns.push_back({.name = "x" + std::to_string(j + 1)});
    truth.add_row({{"term", table.columns.back().name}, {"at_start", effects[j]}, {"after_a_year", effects[j]}});
  }
  for (Column& column : table.columns) column.numbers.resize(patients);
  parallel_for(patients, [&](std::size_t p) {
    Random random(seed, Stream::simulation, p);
    double predictor = 0;
    for (std::size_t j = 0; j < covariates; ++j) {
      const double x = std::round(1000 * random.draw(boost::random::normal_distribution())) / 1000;
      table.columns[first_covariate + j].numbers[p] = x;
      predictor += effects[j] * x;
    }
    const double hazard = random.draw(boost::random::exponential_distribution()) / std::exp(predictor);
    const double death = std::floor(scale_days * std::pow(hazard, 1 / shape)) + 1;
    const auto last_contact = static_cast<double>(1 + random.below(longest_follow_up));
    table.columns[0].numbers[p] = static_cast<double>(p + 1);
    table.columns[1].numbers[p] = std::min(death, last_contact);
    table.columns[2].numbers[p] = death <= last_contact ? 1 : 0;
  });
  Results results;
  results.tables.push_back(std::move(table));
  results.tables.push_back(std::move(truth));
  return results;
}

}  // namespace prognosa
