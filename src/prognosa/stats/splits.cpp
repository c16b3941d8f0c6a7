#include "prognosa/stats/splits.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "prognosa/base/random.h"

namespace prognosa {

std::vector<Row> draw_test_patients(std::span<const double> event, double fraction, std::uint64_t seed) {
  Random random(seed, Stream::split, 0);
  std::vector<Row> test;
  for (const double died : {1.0, 0.0}) {
    std::vector<Row> patients = rows_where(event.size(), [&](Row patient) { return event[patient] == died; });
    random.shuffle(patients);
    test.insert(test.end(), patients.begin(),
                patients.begin() + std::lround(fraction * static_cast<double>(patients.size())));
  }
  std::ranges::sort(test);
  return test;
}

std::vector<Row> other_rows(std::span<const Row> rows, std::size_t count) {
  std::vector<Row> others;
  std::ranges::set_difference(all_rows(count), rows, std::back_inserter(others));
  return others;
}

}  // namespace prognosa
