#include <algorithm>
#include <cmath>
#include <map>

#include "prognosa/base/dates.h"
#include "prognosa/base/random.h"
#include "prognosa/simulation/simulation.h"

namespace prognosa {

void extract_on(double date, std::uint64_t seed, Results& simulated) {
  constexpr std::size_t days_of_enrolment = 1096;
  Table& patients = simulated.table("patients");
  Column dates = text_column("index_date", {}, {});
  for (std::size_t ago = 1; ago <= days_of_enrolment; ++ago)
    dates.levels.push_back(format_date(date - static_cast<double>(ago)));
  std::map<std::string, double> followed;
  Random random(seed, Stream::calendar, 0);
  Column& times = *patients.find("time");
  Column& events = *patients.find("event");
  for (Row row = 0; row < patients.rows(); ++row) {
    dates.codes.push_back(static_cast<std::int32_t>(random.below(days_of_enrolment)));
    const double limit = followed[patients.at("patient_id").text_at(row)] = dates.codes.back() + 1;
    if (times.numbers[row] <= limit) continue;
    times.numbers[row] = limit;
    events.numbers[row] = 0;
  }
  patients.columns.insert(patients.columns.begin() + 1, std::move(dates));
  for (Table& table : simulated.tables) {
    if (table.name != "measurements" && table.name != "events") continue;
    const Column& ids = table.at("patient_id");
    const Column& days = table.at("time");
    table = take(table,
                 rows_where(table.rows(), [&](Row row) { return days.numbers[row] <= followed.at(ids.text_at(row)); }));
  }
}

}  // namespace prognosa
