// A few numbers that act as one, so that a formula is written once for a sample and for a batch of its resamples.
// Highway compiles this file once for each instruction set, hence the guard that toggles.
#if defined(PROGNOSA_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PROGNOSA_LANES_INL_H
#undef PROGNOSA_LANES_INL_H
#else
#define PROGNOSA_LANES_INL_H
#endif

// clang-format off
#include <hwy/highway.h>
#include <hwy/contrib/math/math-inl.h>
// clang-format on

#include <cstddef>

#include "prognosa/numeric/kernels.h"

HWY_BEFORE_NAMESPACE();
namespace prognosa::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <std::size_t Width>
class Lanes {
  using Tag = hn::CappedTag<double, Width>;
  static constexpr std::size_t step = hn::MaxLanes(Tag());
  static constexpr std::size_t parts = Width / step;

 public:
  static constexpr std::size_t width = Width;

  // Not forced inline: the constructors that the compiler writes are not given the instruction set.
  Lanes(double value = 0) {  // NOLINT(google-explicit-constructor): numbers mix with lanes in formulas
    for (auto& part : part_) part = hn::Set(Tag(), value);
  }

  /// Item `index` of an array of lanes.
  static HWY_INLINE Lanes load(const double* items, std::size_t index) {
    Lanes loaded;
    for (std::size_t p = 0; p < parts; ++p) loaded.part_[p] = hn::LoadU(Tag(), items + index * Width + p * step);
    return loaded;
  }

  HWY_INLINE void store(double* items, std::size_t index) const {
    for (std::size_t p = 0; p < parts; ++p) hn::StoreU(part_[p], Tag(), items + index * Width + p * step);
  }

  HWY_INLINE void add_to(double* items, std::size_t index) const { (load(items, index) + *this).store(items, index); }

  HWY_INLINE Lanes& operator+=(const Lanes& b) {
    for (std::size_t p = 0; p < parts; ++p) part_[p] = hn::Add(part_[p], b.part_[p]);
    return *this;
  }
  HWY_INLINE Lanes& operator-=(const Lanes& b) {
    for (std::size_t p = 0; p < parts; ++p) part_[p] = hn::Sub(part_[p], b.part_[p]);
    return *this;
  }
  HWY_INLINE Lanes& operator*=(const Lanes& b) {
    for (std::size_t p = 0; p < parts; ++p) part_[p] = hn::Mul(part_[p], b.part_[p]);
    return *this;
  }
  HWY_INLINE Lanes& operator/=(const Lanes& b) {
    for (std::size_t p = 0; p < parts; ++p) part_[p] = hn::Div(part_[p], b.part_[p]);
    return *this;
  }
  HWY_INLINE Lanes operator+(const Lanes& b) const { return Lanes(*this) += b; }
  HWY_INLINE Lanes operator-(const Lanes& b) const { return Lanes(*this) -= b; }
  HWY_INLINE Lanes operator*(const Lanes& b) const { return Lanes(*this) *= b; }
  HWY_INLINE Lanes operator/(const Lanes& b) const { return Lanes(*this) /= b; }

  /// `1 - this`.
  HWY_INLINE Lanes complement() const { return Lanes(1) - *this; }

  /// `yes` in the lanes where this is above `limit`, and `no` in the others and where it is NaN.
  HWY_INLINE Lanes if_above(const Lanes& limit, const Lanes& yes, const Lanes& no) const {
    Lanes chosen;
    for (std::size_t p = 0; p < parts; ++p) {
      chosen.part_[p] = hn::IfThenElse(hn::Gt(part_[p], limit.part_[p]), yes.part_[p], no.part_[p]);
    }
    return chosen;
  }

  /// `yes` in the lanes where this is at most `limit`, and `no` in the others and where it is NaN.
  HWY_INLINE Lanes if_at_most(const Lanes& limit, const Lanes& yes, const Lanes& no) const {
    Lanes chosen;
    for (std::size_t p = 0; p < parts; ++p) {
      chosen.part_[p] = hn::IfThenElse(hn::Le(part_[p], limit.part_[p]), yes.part_[p], no.part_[p]);
    }
    return chosen;
  }

  HWY_INLINE bool any_above(double limit) const {
    bool any = false;
    for (const auto& part : part_) any |= !hn::AllFalse(Tag(), hn::Gt(part, hn::Set(Tag(), limit)));
    return any;
  }

  HWY_INLINE Lanes at_least(const Lanes& floor) const { return if_above(floor, *this, floor); }
  HWY_INLINE Lanes abs() const { return at_least(Lanes() - *this); }

  HWY_INLINE Lanes exp() const {
    const Lanes clamped = if_above(largest_exponent, largest_exponent, at_least(-largest_exponent));
    Lanes result;
    for (std::size_t p = 0; p < parts; ++p) result.part_[p] = hn::Exp(Tag(), clamped.part_[p]);
    return result;
  }

 private:
  hn::Vec<Tag> part_[parts];
};

}  // namespace prognosa::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
