#pragma once

#include <memory>
#include <string>
#include <vector>

#include "prognosa/features/arguments.h"
#include "prognosa/features/summaries.h"

namespace prognosa {

/// Columns are shared, because most variables are an input as it stands.
using SharedColumn = std::shared_ptr<const Column>;

/// A model that is typed in does not know whether a name will be a patients column or a measurement: it takes `either`.
enum class Origin : std::uint8_t { patients, measurements, events, either };

/// What a name in the terms stood for in the training cohort.
struct Source {
  std::string name;
  Origin origin = Origin::patients;
  bool is_text = false;
  std::string unit;
  bool is_known_lab = false;       ///< It may have any usual spelling, and its values must be of the usual size.
  std::vector<EventGroup> groups;  ///< The codes of a grouped event, or of each condition of `charlson()`.
};

enum class Derived : std::uint8_t { none, age, charlson };

/// One value that a snapshot takes from the cohort, before any transform.
struct Input {
  std::string label;
  Source source;
  Summary summary;
  Derived derived = Derived::none;
  double lookback = infinity;  ///< How far back `charlson()` looks.

  /// Whether it is a count or a time, and so cannot be in a wrong unit.
  bool is_tally() const;

  /// Whether it tells of the patient's present state by a measurement, and so can be out of date.
  bool can_go_stale() const;
};

/// Whether the expression reads the cohort itself: a name, or a summary such as `mean(x, 90d)`.
bool is_input(const Expression& e);
std::vector<std::string> summary_functions();

/// The name that an input reads.
const std::string& name_in(const Expression& input);

/// Looks the input's name up in a training cohort. Refuses one that is unknown, ambiguous or the outcome.
Source find_source(const Expression& input, const Cohort& cohort);

/// One input, or one for each bin. A bare measurement older than `max_age` is missing.
std::vector<Input> make_inputs(const Expression& input, const Source& source, double max_age);

/// The input's records in any cohort. Refuses a cohort that lacks them. An event that
/// nobody has is null.
const Series* find_series(const Source& source, const Cohort& cohort);

/// Whether anybody in the cohort has the event, or one of its codes.
bool has_records(const Source& event, const Cohort& cohort);

/// The argument `window`, or infinity. Refuses one below 0.
double window_in(const Expression& call, const Arguments& arguments);

/// The result may point into `cohort`.
SharedColumn read_input(const Input& input, const Cohort& cohort, const Points& points);

/// The days since the latest record of an input that `can_go_stale`. Missing with none, or for a patients column.
std::vector<double> days_since_measured(const Input& input, const Cohort& cohort, const Points& points);

/// Where the value at a point came from, for a message.
std::string place_of(const Input& input, const Cohort& cohort, Row patient, double s);

}  // namespace prognosa
