#include "prognosa/cohort/resampling.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "prognosa/base/error.h"
#include "prognosa/base/text.h"

namespace prognosa {
namespace {

std::vector<Row> shuffled_with_event(const Cohort& cohort, std::vector<Row> patients, double event, Random& random) {
  std::erase_if(patients, [&](Row patient) {
    if (!cohort.outcome.empty()) return cohort.outcome[patient] != event;
    return !cohort.has_outcome(patient) || cohort.event[patient] != event;
  });
  random.shuffle(patients);
  return patients;
}

Series take(const Series& series, std::span<const Row> patients) {
  Series taken{.name = series.name, .units = series.units};
  std::vector<Row> records;
  std::size_t first = 0;
  for (Row copy = 0; copy < patients.size(); ++copy) {
    while (first < series.patient.size() && series.patient[first] < patients[copy]) ++first;
    for (std::size_t i = first; i < series.patient.size() && series.patient[i] == patients[copy]; ++i) {
      records.push_back(static_cast<Row>(i));
      taken.patient.push_back(copy);
    }
  }
  taken.time = prognosa::take(series.time, records);
  taken.line = prognosa::take(series.line, records);
  if (!series.value.empty()) taken.value = prognosa::take(series.value, records);
  return taken;
}

Records take(const Records& records, std::span<const Row> patients) {
  Records taken{.file = records.file};
  for (const Series& series : records.series) taken.series.push_back(take(series, patients));
  return taken;
}

}  // namespace

std::vector<Row> draw_test_patients(const Cohort& cohort, double fraction, Random random) {
  std::vector<Row> test;
  for (const double event : {1.0, 0.0}) {
    const std::vector<Row> patients = shuffled_with_event(cohort, all_rows(cohort.size()), event, random);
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

std::vector<std::int32_t> draw_folds(const Cohort& cohort, std::span<const Row> patients, std::size_t folds,
                                     Random random) {
  const auto is_copy = [&](std::size_t i) { return i > 0 && cohort.ids[patients[i]] == cohort.ids[patients[i - 1]]; };
  std::vector<Row> originals;
  for (std::size_t i = 0; i < patients.size(); ++i) {
    if (!is_copy(i)) originals.push_back(patients[i]);
  }
  std::vector<std::int32_t> fold(cohort.size(), no_level);
  std::size_t dealt = 0;
  for (const double event : {1.0, 0.0}) {
    for (const Row patient : shuffled_with_event(cohort, originals, event, random))
      fold[patient] = static_cast<std::int32_t>(dealt++ % folds);
  }
  for (std::size_t i = 0; i < patients.size(); ++i) {
    if (is_copy(i)) fold[patients[i]] = fold[patients[i - 1]];
  }
  return fold;
}

void for_each_resample(const Cohort& cohort, std::size_t count, const std::string& label, const Context& context,
                       const std::function<void(const Cohort&, std::size_t, const Context&)>& work) {
  const std::vector<Row> candidates =
      rows_where(cohort.size(), [&](Row patient) { return cohort.has_outcome(patient); });
  std::vector<std::string> refusals(count);
  Progress progress(context, label, count);
  parallel_for(count, [&](std::size_t b) {
    Random random(context.seed, Stream::refitting, b);
    std::vector<Row> drawn(candidates.size());
    for (Row& patient : drawn) patient = candidates[random.below(candidates.size())];
    std::ranges::sort(drawn);
    try {
      work(take(cohort, drawn), b, {.seed = context.seed});
    } catch (const InputError& error) {
      refusals[b] = error.what();
    }
    progress.step();
  });
  std::erase(refusals, "");
  if (refusals.empty()) return;
  context.warn("{} of {} could not be fitted, and are left out. The first: {}", refusals.size(),
               count_of(count, "resample"), refusals.front());
}

Cohort take(const Cohort& cohort, std::span<const Row> patients) {
  const auto of_patients = [&](const auto& values) { return values.empty() ? values : take(values, patients); };
  return {.file = cohort.file,
          .id_column = cohort.id_column,
          .time_column = cohort.time_column,
          .event_column = cohort.event_column,
          .outcome_column = cohort.outcome_column,
          .ids = of_patients(cohort.ids),
          .lines = of_patients(cohort.lines),
          .time = of_patients(cohort.time),
          .event = of_patients(cohort.event),
          .entry = of_patients(cohort.entry),
          .weight = of_patients(cohort.weight),
          .outcome = of_patients(cohort.outcome),
          .index_date = of_patients(cohort.index_date),
          .covariates = take(cohort.covariates, patients),
          .measurements = take(cohort.measurements, patients),
          .events = take(cohort.events, patients),
          .event_groups = cohort.event_groups,
          .files = cohort.files,
          .flow = cohort.flow,
          .follow_up_of_zero = cohort.follow_up_of_zero,
          .before_death = cohort.before_death,
          .file_digest = cohort.file_digest};
}

}  // namespace prognosa
