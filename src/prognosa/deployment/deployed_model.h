#pragma once

#include "prognosa/explanation/profiling.h"
#include "prognosa/features/input.h"
#include "prognosa/models/model_file.h"

namespace prognosa {

/// One thing that a model needs to be told of a patient.
struct Field {
  enum class Kind : std::uint8_t { value, measurement, event };

  /// What turns a number in `given` into the field's unit. Refuses a unit that cannot be checked or converted.
  double factor_from(std::string_view given) const;

  std::string name;
  Kind kind = Kind::value;
  Source source;
  double least = missing;  ///< In training, like the next two.
  double greatest = missing;
  std::vector<std::string> levels;
  EventGroup codes;

  bool can_go_stale = false;
  bool is_baseline = true;  ///< Only its records up to the index date count.
  bool uses_history = false;
};

/// A model that is put before clinicians, and so gives risks of death.
struct DeployedModel : SavedModel {
  /// Refuses a model of scores, or of another outcome.
  DeployedModel(SavedModel saved, std::string model_name);

  const Field* find(std::string_view field, Field::Kind kind) const;
  bool needs(Field::Kind kind) const;

  /// The time of the records that it looks at for a risk at `at`. A static model always looks at its own.
  double looks_at(double at) const { return traits.updates() ? at : traits.fitted_at.grid.front(); }

  /// Whether any risk depends on how long ago the index date was.
  bool needs_index_date() const;

  /// The recorded validations that were on other patients than it was fitted to.
  Table honest_validations() const;

  /// A sentence or two on them, or on there being none.
  std::string validation_text() const;

  /// All that a client needs to build its form.
  Json description() const;

  std::string name;
  ModelTraits traits;
  std::vector<double> horizons;  ///< Those given unless others are asked for.
  double horizon;                ///< The main one of them.
  std::vector<Field> fields;
};

inline constexpr std::string_view not_a_device =
    "prognosa is a research tool, and not a medical device. A risk prompts a conversation, and does not say what a "
    "treatment would do.";

}  // namespace prognosa
