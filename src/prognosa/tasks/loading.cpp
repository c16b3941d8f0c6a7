#include "prognosa/tasks/loading.h"

#include <algorithm>

#include "prognosa/cohort/event_groups.h"
#include "prognosa/cohort/holdings.h"
#include "prognosa/evaluation/evaluation_options.h"
#include "prognosa/features/eligibility.h"
#include "prognosa/features/expression.h"
#include "prognosa/models/model_options.h"
#include "prognosa/tasks/study_file.h"
#include "prognosa/tasks/watched_reader.h"

namespace prognosa {
namespace {

bool finds_own_names(const Expression& e) {
  if (e.kind == Expression::Kind::name) return e.word == "." || e.word.find('*') != std::string::npos;
  return e.is_call("history") || e.is_call("charlson") || std::ranges::any_of(e.arguments, finds_own_names);
}

void add_needs_of(std::string_view formula, RecordsNeeded& needed) {
  try {
    const Expression parsed = parse_expression(formula);
    if (finds_own_names(parsed)) needed.all_measurements = needed.all_events = true;
    std::ranges::move(parsed.names(), std::back_inserter(needed.names));
  } catch (const InputError&) {
    needed = {};  // whatever reads the terms says what is wrong with them
  }
}

}  // namespace

RecordsNeeded records_needed_by(std::span<const Settings> settings) {
  RecordsNeeded needed = RecordsNeeded::none();
  for (const Settings& own : settings) {
    add_needs_of(own.given(option::terms).value_or("."), needed);
    if (const auto censoring = own.given(option::censoring)) add_needs_of(*censoring, needed);
    needed.all_measurements |= own.given(option::at).value_or(Times()).kind != Times::Kind::grid;
  }
  return needed;
}

Cohort inspect_cohort(const Reader& reader, const std::string& place, const Settings& settings, Need need,
                      const RecordsNeeded& needed, Problems& problems, const Context& context) {
  CohortQuery query{place, settings,
                    settings.has(option::mapping) ? Mapping::read(settings[option::mapping]) : Mapping(), needed};
  for (const EligibilityRule& rule : query.mapping.eligibility) {
    if (!rule.condition.empty()) add_needs_of(rule.condition, query.needed);
  }
  query.needed.all_events |= settings.has(option::code_map);
  const Holdings& held = reader.holdings();
  query.mapping.usual_units = held.usual_units;
  const WatchedReader watched(reader);
  Cohort cohort;
  try {
    cohort = build_cohort(watched.read_cohort(query, problems), query, need, problems);
  } catch (const TableError& error) {
    problems.add(error);
  }
  if (problems.errors() > 0) return cohort;
  if (const auto maps = settings.given(option::code_map))
    cohort.event_groups = read_code_maps(watched, *maps, cohort.events, context);
  cohort.files = watched.files();
  if (!query.mapping.file.empty()) cohort.files.push_back(query.mapping.file);
  apply_eligibility(cohort, query.mapping, context);
  if (held.workers.count > 0) cohort.copies = std::make_shared<CohortCopies>(held.workers, place, settings);
  return cohort;
}

SavedModel load_model(const Reader& reader, const std::string& place) {
  const auto held = reader.holdings().models.find(place);
  return held == reader.holdings().models.end() ? read_model_file(place) : parse_model(held->second, place);
}

Cohort load_other_cohort(const Reader& reader, const std::string& place, const Settings& settings, Need need,
                         const Context& context, const RecordsNeeded& needed) {
  OptionList shared = option::of_cohort();
  std::erase(shared, &option::where);
  const Request request =
      is_study_file(place) ? with_study_cohort({{place}, {}, reader}) : Request{{place}, settings.only(shared), reader};
  return load_cohort(reader, request.arguments.back(), request.settings, need, context, needed);
}

Cohort load_cohort(const Reader& reader, const std::string& place, const Settings& settings, Need need,
                   const Context& context, const RecordsNeeded& needed) {
  Problems problems;
  Cohort cohort = inspect_cohort(reader, place, settings, need, needed, problems, context);
  problems.report(context);
  return cohort;
}

}  // namespace prognosa
