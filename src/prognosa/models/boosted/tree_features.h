#pragma once

#include <span>
#include <string>
#include <vector>

#include "prognosa/features/encoding.h"
#include "prognosa/stats/trees.h"

namespace prognosa {

/// What the trees of a model split on: its numeric columns, then each factor whole, then for a model that updates, the
/// time of the snapshot.
class TreeFeatures {
 public:
  TreeFeatures(const Encoding& encoding, bool with_time);

  std::size_t size() const { return terms_.size(); }

  /// The term that each comes from.
  const std::vector<std::string>& terms() const { return terms_; }
  std::vector<Row> factors() const;

  /// Numbers are centred first, so that single precision loses nothing to a column's offset.
  FeatureRows of(Design design, std::span<const double> at) const;

 private:
  std::vector<DesignColumn> numbers_;
  std::vector<std::size_t> factor_variables_;
  bool with_time_;
  std::vector<std::string> terms_;
};

}  // namespace prognosa
