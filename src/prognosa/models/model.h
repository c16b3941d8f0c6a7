#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "prognosa/base/context.h"
#include "prognosa/base/json.h"
#include "prognosa/base/options.h"
#include "prognosa/base/results.h"
#include "prognosa/features/notes.h"
#include "prognosa/features/points.h"
#include "prognosa/models/tuning_range.h"
#include "prognosa/numeric/matrix.h"

// The contract that every family of models meets. Nothing above this folder knows of any one family.
namespace prognosa {

struct Frame;
class PartitionedCohort;
struct Predictors;
class Terms;

enum class Purpose : std::uint8_t {
  predicting,  ///< Withholds a risk for an implausible input, and gives intervals.
  evaluating,  ///< Scores everybody, as the model would be judged, unless the whole cohort is implausible.
  validating   ///< The same for a part of the cohort that the model came from, which may be one patient.
};

/// The scale on which an interval of survival is symmetric, as in `survfit`.
enum class IntervalScale : std::uint8_t { log, log_log };

struct ForecastRequest {
  const Cohort& cohort;
  const Points& points;
  Purpose purpose;
  const Context& context;

  /// If set, it stands in for the reading of snapshots, so that an explanation can swap their inputs.
  std::function<Frame(const Terms&, const Points&)> read;

  double freshness = infinity;  ///< As in `Terms::read`.

  ForecastRequest at(const Points& others) const { return {cohort, others, purpose, context, read, freshness}; }
};

/// How far each term moves each row's prediction from that of an average patient, on a scale where they add up.
struct Breakdown {
  std::string_view scale;
  std::vector<std::string> terms;
  Matrix values;  ///< By row, then term.
  Matrix errors;  ///< Their standard errors, with no rows if they are exact.
};

/// Refuses too few patients to be the average that a breakdown measures from.
void require_reference_patients(const ForecastRequest& request);

struct HazardInterval {
  double lower = missing;
  double upper = missing;
};

/// A model's answers for some (patient, s) pairs. It may keep a reference to its model.
/// No member may be asked of a row that `notes` refuses, but for `hazards`, which passes over it.
class Forecast {
 public:
  /// Starts by refusing the patients who had died by s.
  explicit Forecast(const ForecastRequest& request);
  virtual ~Forecast() = default;

  /// The cumulative hazard within the horizon, `-log(1 - risk)`, or the score of a model that gives only that.
  /// A curve carries its last value forward. A model of fixed horizons gives a missing value for any other.
  virtual double hazard(std::size_t row, double horizon) const = 0;

  /// `hazard` of each row at each horizon, a row after another, for a family that can share work between them.
  virtual void hazards(std::span<const Row> rows, std::span<const double> horizons, double* out) const;

  /// The longest horizon that has a risk, and what to say where there is none.
  virtual double reach(std::size_t /*row*/) const { return infinity; }
  virtual std::string uncovered_note() const = 0;

  /// The longest horizon that training saw, past which a risk is an extrapolation.
  virtual double observed_reach(std::size_t row) const { return reach(row); }

  /// The 95% interval of `hazard`, if the purpose is predicting. By default it comes from `hazard_variance`.
  virtual HazardInterval interval(std::size_t row, double horizon, IntervalScale scale) const;
  virtual double hazard_variance(std::size_t /*row*/, double /*horizon*/) const { return missing; }

  /// A score on the scale that suits a new intercept and slope.
  virtual double score_as_log_odds(double score) const { return score; }

  /// The score from which a patient is flagged, if the model comes with one.
  virtual double cutoff(double /*horizon*/) const { return missing; }

  /// The rising horizons below `until` at which the curve steps. It is flat after each. A smooth curve has none.
  virtual std::vector<double> steps(std::size_t /*row*/, double /*until*/) const { return {}; }

  Notes notes;
};

enum class Output : std::uint8_t { score, fixed_horizons, curves };

struct ModelTraits {
  std::string_view family;
  Times fitted_at;
  Output output = Output::curves;
  std::vector<double> horizons;  ///< Its own, if it has any. One that is missing marks an answer with no horizon.
  std::string outcome;           ///< The column whose chance it gives, if that is not death.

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

  /// All that it reads records through: its own, or those of the models that it wraps.
  virtual std::vector<const Predictors*> all_predictors() const = 0;

  /// How many coefficients lie behind a risk. Trees and networks have no such bound on what they can remember.
  virtual std::optional<std::size_t> coefficient_count() const { return std::nullopt; }

  /// The predictor parameters that a minimum sample size counts, or 0 if that means nothing here.
  virtual std::size_t parameter_count() const { return 0; }

  /// For a family that has an exact one. The request's points are all at one time.
  virtual std::optional<Breakdown> breakdown(const ForecastRequest& /*request*/, double /*horizon*/) const {
    return std::nullopt;
  }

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

  /// False inside folds and resamples, which need no tables, tests or variances.
  bool with_results = true;

  /// If set, the fit is to all of these, and `cohort` has just a few of their patients, to show the names.
  const PartitionedCohort* partitions = nullptr;
};

/// Snapshots that a family held out of the fit, and the models that are worth judging on them.
struct HeldOut {
  Points points;
  std::vector<std::pair<std::string, std::shared_ptr<const Model>>> models;
  std::string validation;  ///< How those snapshots stand to the models.
};

/// Of some rows of the table `coefficients`.
struct Covariance {
  Cells key;
  std::vector<std::string> terms;
  Matrix values;
};

struct Fit {
  std::shared_ptr<const Model> model;
  Results results;
  HeldOut held_out;
  Settings chosen;  ///< The options that tuning chose.
  std::vector<Covariance> covariances;
};

struct Family {
  std::string_view name;
  std::string_view summary;
  OptionList options;
  bool static_in_comparisons;  ///< `compare` fits it at time 0, whatever the times of evaluation.
  Fit (*fit)(const Training& training, const Context& context);  ///< Null for a family that is only read.
  std::shared_ptr<const Model> (*load)(const Json& json);
  bool finds_terms = false;  ///< It needs no `--terms`, and holds patients out to choose its own.
  Tuning tuning;
  std::size_t fewest_deaths = 20;  ///< For it to be fitted without being asked for by name.
  bool fits_partitions = false;
};

}  // namespace prognosa
