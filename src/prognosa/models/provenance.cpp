#include "prognosa/models/provenance.h"

#include <nlohmann/json.hpp>

#include <cmath>

#include "prognosa/base/version.h"
#include "prognosa/cohort/cohort_options.h"

namespace prognosa {
namespace {

constexpr std::size_t decedents_per_cell = 10;

// As text, since many readers of JSON round a number of 64 bits.
std::string digest_text(std::uint64_t digest) { return fmt::format("{:016x}", digest); }
std::uint64_t parse_digest(const Json& json) { return std::stoull(json.get<std::string>(), nullptr, 16); }

std::vector<Row> decedents_of(const Cohort& cohort) {
  return rows_where(cohort.size(), [&](Row patient) { return cohort.died_by(patient, infinity); });
}

/// Strangers' signs are independent of their cells, so they pass 4 standard deviations once in 30,000 cohorts.
bool shares_decedents(const std::vector<std::int64_t>& sketch, const Cohort& cohort) {
  double agreement = 0;
  double variance = 0;
  Provenance::for_each_mark(cohort, all_rows(cohort.size()), sketch.size(), [&](std::size_t cell, int sign) {
    const auto held = static_cast<double>(sketch[cell]);
    agreement += sign * held;
    variance += held * held;
  });
  return agreement > 4 * std::sqrt(variance);
}

}  // namespace

std::size_t Provenance::sketch_size(std::size_t decedents) { return decedents / decedents_per_cell; }

void Provenance::for_each_mark(const Cohort& cohort, std::span<const Row> patients, std::size_t cells,
                               const std::function<void(std::size_t, int)>& use) {
  for (const Row patient : patients) {
    if (cells == 0 || !cohort.died_by(patient, infinity)) continue;
    const std::uint64_t hash = cohort.fingerprint(patient);
    use(hash / 2 % cells, hash % 2 == 0 ? 1 : -1);
  }
}

Provenance Provenance::of(const Cohort& training, Settings settings, std::optional<Condition> where) {
  const std::uint64_t digest =
      training.flow.rows() > 1 ? training.digest(all_rows(training.size())) : training.file_digest;
  const std::vector<Row> decedents = decedents_of(training);
  std::vector<std::int64_t> sketch(sketch_size(decedents.size()));
  for_each_mark(training, decedents, sketch.size(), [&](std::size_t cell, int sign) { sketch[cell] += sign; });
  return {std::move(settings), std::move(where), training.file_digest, digest, std::move(sketch)};
}

Provenance Provenance::from_json(const Json& json) {
  Provenance provenance{.file_digest = parse_digest(json.at("file_digest")),
                        .training_digest = parse_digest(json.at("training_digest")),
                        .decedents = json.at("decedents_sketch")};
  if (!json.at("where").is_null()) provenance.where = Condition::parse(json.at("where").get<std::string>());
  for (const auto& [name, text] : json.at("options").items()) provenance.settings.set(name, text);
  return provenance;
}

Json Provenance::to_json() const {
  return {{"prognosa", version},
          {"options", settings.values()},
          {"where", where ? Json(where->text()) : Json()},
          {"file_digest", digest_text(file_digest)},
          {"training_digest", digest_text(training_digest)},
          {"decedents_sketch", decedents}};
}

std::size_t Provenance::deaths() const { return decedents.size() * decedents_per_cell; }

Overlap Provenance::overlap(const Cohort& cohort) const {
  if (cohort.digest(all_rows(cohort.size())) == training_digest) return Overlap::all;
  if (cohort.file_digest != file_digest)
    return shares_decedents(decedents, cohort) ? Overlap::part : Overlap::other_cohort;
  if (!where && training_digest == file_digest) return Overlap::all;
  if (!where) return shares_decedents(decedents, cohort) ? Overlap::part : Overlap::unknown;  // by rules of eligibility
  if (cohort.covariates.find(where->column) == nullptr) return Overlap::unknown;
  const std::size_t trained = cohort.matching(*where, option::where.name).size();
  if (trained == 0) return Overlap::held_out;
  return trained == cohort.size() ? Overlap::all : Overlap::part;
}

std::optional<std::vector<Row>> Provenance::training_patients(const Cohort& cohort) const {
  const bool can_match = where && cohort.covariates.find(where->column) != nullptr;
  std::vector<Row> patients = can_match ? cohort.matching(*where, option::where.name) : all_rows(cohort.size());
  return cohort.digest(patients) == training_digest ? std::optional(std::move(patients)) : std::nullopt;
}

}  // namespace prognosa
