#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "prognosa/base/context.h"
#include "prognosa/base/json.h"
#include "prognosa/base/options.h"
#include "prognosa/base/results.h"
#include "prognosa/features/notes.h"
#include "prognosa/features/points.h"

// The contract that every family of models meets. Nothing above this folder knows of any one family.
namespace prognosa {

/// `predict` withholds a risk for an implausible input. `evaluate` scores everybody, as the model would be judged.
enum class Purpose : std::uint8_t { predicting, evaluating };

struct ForecastRequest {
  const Cohort& cohort;
  const Points& points;
  Purpose purpose;
  const Context& context;
};

/// A model's answers for some (patient, s) pairs. It may keep a reference to its model.
class Forecast {
 public:
  /// Starts by refusing the patients who had died by s.
  explicit Forecast(const ForecastRequest& request);
  virtual ~Forecast() = default;

  /// `-log(1 - risk)` within each of the rising `horizons`, for a row that `notes` does not refuse.
  /// A curve carries its last value forward.
  virtual void cumulative_hazards(std::size_t row, std::span<const double> horizons, std::span<double> out) const = 0;

  /// Whether the model can vouch for this horizon, and what to say where it cannot.
  virtual bool covers(std::size_t row, double horizon) const = 0;
  virtual std::string uncovered_note() const = 0;

  Notes notes;
};

struct ModelTraits {
  std::string_view family;
  Times fitted_at;
  bool gives_curves = true;

  /// A model fitted at one time always looks at the snapshot of that time.
  bool updates() const { return !fitted_at.is_single(); }
};

/// A fitted model: an immutable value that is ready to predict.
class Model {
 public:
  virtual ~Model() = default;
  virtual ModelTraits traits() const = 0;
  virtual std::string terms() const = 0;
  virtual std::unique_ptr<Forecast> forecast(const ForecastRequest& request) const = 0;

  /// Everything that `Family::load` needs, and no patient's data.
  virtual Json to_json() const = 0;
};

struct Training {
  const Cohort& cohort;
  std::span<const Row> patients;
  const Settings& settings;
  std::vector<std::string> set_aside;  ///< Columns that other options name, which `.` leaves out.

  /// The terms are shared with other families, so one with no varying effects takes them as constant.
  bool shares_terms = false;
};

struct Fit {
  std::shared_ptr<const Model> model;
  Results results;
};

struct Family {
  std::string_view name;
  std::string_view summary;
  OptionList options;
  bool static_in_comparisons;  ///< `compare` fits it at time 0, whatever the times of evaluation.
  Fit (*fit)(const Training& training, const Context& context);
  std::shared_ptr<const Model> (*load)(const Json& json);
};

}  // namespace prognosa
