#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "prognosa/base/json.h"
#include "prognosa/base/options.h"
#include "prognosa/cohort/cohort.h"

namespace prognosa {

/// How a cohort's patients stand to a model's training patients.
enum class Overlap : std::uint8_t { all, part, held_out, other_cohort, unknown };

inline std::string_view name_of(Overlap overlap) {
  constexpr std::array names{"apparent", "partly apparent", "held out", "other cohort", "not known"};
  return names.at(static_cast<std::size_t>(overlap));
}

/// Where a model came from. It tells its training patients as a group, without holding any of them.
struct Provenance {
  /// Among the settings of an ensemble whose members had their own, so that these alone cannot fit it again.
  static constexpr std::string_view stacked_in_study = "stacked-in-study";

  Settings settings;  ///< The family's options, and any columns of weights and entries.
  std::optional<Condition> where;
  std::uint64_t file_digest = 0;
  std::uint64_t training_digest = 0;

  /// A count sketch of the decedents (Charikar, Chen and Farach-Colton 2002): each adds 1 or -1 to one cell. At ten to
  /// a cell, one patient is lost in the noise, while a few hundred in another file stand out.
  std::vector<std::int64_t> decedents;

  /// Of a model that was fitted to all of `training`.
  static Provenance of(const Cohort& training, Settings settings, std::optional<Condition> where);
  static Provenance from_json(const Json& json);
  Json to_json() const;

  /// How many cells the sketch of so many decedents has.
  static std::size_t sketch_size(std::size_t decedents);

  /// Calls `use(cell, sign)` for each decedent among the patients.
  static void for_each_mark(const Cohort& cohort, std::span<const Row> patients, std::size_t cells,
                            const std::function<void(std::size_t, int)>& use);

  /// In training, rounded down to tens.
  std::size_t deaths() const;

  Overlap overlap(const Cohort& cohort) const;

  /// Its training patients, if the cohort holds them all and can tell them.
  std::optional<std::vector<Row>> training_patients(const Cohort& cohort) const;
};

}  // namespace prognosa
