#include <boost/random/discrete_distribution.hpp>
#include <boost/random/normal_distribution.hpp>

#include <array>
#include <cmath>

#include "prognosa/base/parallel.h"
#include "prognosa/base/random.h"
#include "prognosa/simulation/simulation.h"

namespace prognosa {

Results simulate_hospice(std::size_t patients, std::uint64_t seed) {
  // The shares and medians follow Table 2 of the study that docs/royston-parmar.md cites. The effect of age is made up.
  constexpr std::array shares{32.6, 21.7, 21.4, 16.7, 7.6};
  constexpr std::array median_days{3.0, 5.0, 7.0, 14.0, 18.0};
  constexpr double sd_of_log_days = 1.1;
  constexpr double mean_age = 72;
  constexpr double age_effect = 0.01;

  Table table("patients", {"patient_id", "time", "event", "age"});
  for (Column& column : table.columns) column.numbers.resize(patients, 1);
  Column& pps = table.columns.emplace_back(
      text_column("pps", std::vector<std::int32_t>(patients), {"p10", "p20", "p30", "p40", "p50"}));
  const boost::random::discrete_distribution<> levels(shares.begin(), shares.end());
  parallel_for(patients, [&](std::size_t p) {
    Random random(seed, Stream::simulation, p);
    pps.codes[p] = random.draw(levels);
    const double age = std::round(100 * random.draw(boost::random::normal_distribution(mean_age, 12.0))) / 100;
    const double probit = random.draw(boost::random::normal_distribution()) - age_effect * (age - mean_age);
    table.columns[0].numbers[p] = static_cast<double>(p + 1);
    table.columns[1].numbers[p] = std::ceil(median_days.at(pps.codes[p]) * std::exp(sd_of_log_days * probit));
    table.columns[3].numbers[p] = age;
  });

  Table truth("truth");
  truth.add_row({{"term", "age"}, {"probit", age_effect}});
  for (std::size_t level = 1; level < shares.size(); ++level) {
    truth.add_row({{"term", "pps=" + pps.levels[level]},
                   {"probit", std::log(median_days[0] / median_days.at(level)) / sd_of_log_days}});
  }
  return {.tables = {table, truth}};
}

}  // namespace prognosa
