// Refits a calibration model to a batch of resamples at once. Each lane is the Cox model, with Efron's ties, of the
// sample that repeats every row as often as it was drawn.
#if defined(PROGNOSA_CALIBRATION_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PROGNOSA_CALIBRATION_LANES_INL_H
#undef PROGNOSA_CALIBRATION_LANES_INL_H
#else
#define PROGNOSA_CALIBRATION_LANES_INL_H
#endif

#include <array>

#include "prognosa/numeric/lanes-inl.h"
#include "prognosa/stats/horizon_sample.h"

HWY_BEFORE_NAMESPACE();
namespace prognosa::HWY_NAMESPACE {

/// `L` is the lanes, and `Size` the model's columns: 1 or 2.
template <class L, std::size_t Size>
class CalibrationRefit {
 public:
  /// Newton's method from the whole sample's fit, which is a few standard errors away.
  CalibrationRefit(const HorizonSample& sample, const CalibrationModel& model, const double* counts)
      : sample_(sample), counts_(counts) {
    constexpr int most_iterations = 25;
    constexpr double converged_decrement = 1e-7;
    constexpr double longest_decrement = 16;
    for (std::size_t a = 0; a < Size; ++a) {
      columns_[a] = model.columns[a].data();
      coefficients_[a] = model.coefficients[a];
    }
    L decrement;
    for (int iteration = 0; iteration < most_iterations; ++iteration) {
      sweep();
      const std::array<L, Size> step = newton_step();
      decrement = 0;
      for (std::size_t a = 0; a < Size; ++a) decrement += step[a] * score_[a];
      if (!decrement.any_above(converged_decrement)) break;
      const L damping = L(longest_decrement) / decrement.at_least(longest_decrement);
      for (std::size_t a = 0; a < Size; ++a) coefficients_[a] += step[a] * damping;
    }
    failure_ = L(converged_decrement).if_above(decrement, 0, missing);
  }

  L slope() const { return coefficients_[0] + failure_; }

  /// The sum of the distances between each risk and the model's risk for its row.
  L total_distance(const std::vector<double>& risk) const {
    L sum;
    for (std::size_t i = 0; i < risk.size(); ++i) {
      const L survival = (L() - hazard_ * relative_risk(i)).exp();
      sum += L::load(counts_, i) * (survival.complement() - risk[i]).abs();
    }
    return sum + failure_;
  }

 private:
  /// Sums of `r`, `r x` and the lower triangle of `r x x'`.
  struct Moments {
    L total;
    std::array<L, Size> first;
    std::array<L, Size*(Size + 1) / 2> second;
  };

  HWY_INLINE L relative_risk(std::size_t row) const {
    L predictor = coefficients_[0] * columns_[0][row];
    if constexpr (Size == 2) predictor += coefficients_[1] * columns_[1][row];
    return predictor.exp();
  }

  HWY_INLINE void add_row(std::size_t row, Moments& moments) const {
    const L r = L::load(counts_, row) * relative_risk(row);
    moments.total += r;
    for (std::size_t a = 0, pair = 0; a < Size; ++a) {
      const L weighted = r * columns_[a][row];
      moments.first[a] += weighted;
      for (std::size_t b = 0; b <= a; ++b) moments.second[pair++] += weighted * columns_[b][row];
    }
  }

  /// `all` is the risk set, and `survivors` the same without its `deaths`.
  HWY_INLINE void add_death_time(const Moments& all, const Moments& survivors, const L& deaths) {
    const L share_per_death = L(1) / deaths.at_least(1);
    for (int j = 0; deaths.any_above(j); ++j) {
      const L f = share_per_death * j;
      const auto blend = [&](const L& u, const L& v) HWY_ATTR { return u + f * (v - u); };
      const L inverse = deaths.if_above(j, L(1) / blend(all.total, survivors.total), 0);
      hazard_ += inverse;
      std::array<L, Size> mean;
      for (std::size_t a = 0, pair = 0; a < Size; ++a) {
        mean[a] = blend(all.first[a], survivors.first[a]) * inverse;
        score_[a] -= mean[a];
        for (std::size_t b = 0; b <= a; ++b, ++pair) {
          information_[pair] += blend(all.second[pair], survivors.second[pair]) * inverse - mean[a] * mean[b];
        }
      }
    }
  }

  void sweep() {
    hazard_ = 0;
    for (L& value : score_) value = 0;
    for (L& value : information_) value = 0;
    Moments at_risk;
    const std::vector<double>& time = sample_.outcomes.time;
    for (std::size_t end = sample_.size(); end > 0;) {
      if (!sample_.died(end - 1)) {
        add_row(--end, at_risk);
        continue;
      }
      const Moments survivors = at_risk;
      L deaths;
      for (const double now = time[end - 1]; end > 0 && time[end - 1] == now;) {
        add_row(--end, at_risk);
        deaths += L::load(counts_, end);
        for (std::size_t a = 0; a < Size; ++a) score_[a] += L::load(counts_, end) * columns_[a][end];
      }
      add_death_time(at_risk, survivors, deaths);
    }
  }

  std::array<L, Size> newton_step() const {
    if constexpr (Size == 1) {
      return {score_[0] / information_[0]};
    } else {
      const L determinant = information_[0] * information_[2] - information_[1] * information_[1];
      return {(information_[2] * score_[0] - information_[1] * score_[1]) / determinant,
              (information_[0] * score_[1] - information_[1] * score_[0]) / determinant};
    }
  }

  const HorizonSample& sample_;
  const double* counts_;
  std::array<const double*, Size> columns_{};
  std::array<L, Size> coefficients_;
  std::array<L, Size> score_;
  std::array<L, Size*(Size + 1) / 2> information_;
  L hazard_;
  L failure_;  ///< 0 where the fit converged, and missing elsewhere.
};

}  // namespace prognosa::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
