#include "prognosa/numeric/layer_kernels.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "prognosa/numeric/layer_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace prognosa::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, strip_width> floats;
constexpr hn::RebindToUnsigned<decltype(floats)> words;
constexpr std::size_t width = hn::MaxLanes(floats);
using Vector = hn::Vec<decltype(floats)>;

/// A hash of the key, row and unit decides, so the backward pass needs no stored mask.
HWY_INLINE Vector drop_out(Vector values, const HiddenStrip& strip, std::size_t row, std::size_t unit) {
  auto bits = hn::Add(hn::Iota(words, 0), hn::Set(words, static_cast<std::uint32_t>(row * strip_width + unit)));
  bits = hn::Xor(hn::Mul(bits, hn::Set(words, 0x9E3779B1U)), hn::Set(words, strip.key));
  bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<16>(bits)), hn::Set(words, 0x7FEB352DU));
  constexpr hn::RebindToSigned<decltype(floats)> integers;
  const auto limit = hn::Set(integers, static_cast<std::int32_t>(strip.dropout * 0x1p24F));
  const auto is_dropped = hn::RebindMask(floats, hn::Lt(hn::BitCast(integers, hn::ShiftRight<8>(bits)), limit));
  return hn::IfThenZeroElse(is_dropped, values);
}

HWY_INLINE Vector load(const float* strip, std::size_t row, std::size_t unit, std::size_t stride = strip_width) {
  return hn::LoadU(floats, strip + row * stride + unit);
}

HWY_INLINE void store(Vector values, float* strip, std::size_t row, std::size_t unit,
                      std::size_t stride = strip_width) {
  hn::StoreU(values, floats, strip + row * stride + unit);
}

HWY_INLINE Vector inverse_spread(Vector variance) {
  return hn::Div(hn::Set(floats, 1), hn::Sqrt(hn::Add(variance, hn::Set(floats, variance_floor))));
}

void activate_strip(const HiddenStrip strip, float* values, std::size_t stride) {
  const Vector share = hn::Set(floats, 1 / static_cast<float>(strip.rows));
  const Vector boost = hn::Set(floats, 1 / (1 - strip.dropout));
  for (std::size_t unit = 0; unit < strip_width; unit += width) {
    const Vector bias = load(strip.constants, 0, unit);
    Vector mean = hn::Zero(floats);
    for (std::size_t row = 0; row < strip.rows; ++row) {
      const Vector rectified = hn::ZeroIfNegative(hn::Add(load(strip.rectified, row, unit), bias));
      store(rectified, strip.rectified, row, unit);
      mean = hn::Add(mean, rectified);
    }
    mean = hn::Mul(mean, share);
    Vector variance = hn::Zero(floats);
    for (std::size_t row = 0; row < strip.rows; ++row) {
      const Vector centred = hn::Sub(load(strip.rectified, row, unit), mean);
      variance = hn::MulAdd(centred, centred, variance);
    }
    variance = hn::Mul(variance, share);
    store(mean, strip.moments, 0, unit);
    store(variance, strip.moments, 1, unit);
    const Vector gain = hn::Mul(hn::Mul(load(strip.constants, 1, unit), inverse_spread(variance)), boost);
    const Vector shift = hn::Mul(load(strip.constants, 2, unit), boost);
    for (std::size_t row = 0; row < strip.rows; ++row)
      store(drop_out(hn::MulAdd(hn::Sub(load(strip.rectified, row, unit), mean), gain, shift), strip, row, unit),
            values, row, unit, stride);
  }
}

void differentiate_strip(const HiddenStrip strip, float* gradient, std::size_t stride, float* of_constants) {
  const Vector share = hn::Set(floats, 1 / static_cast<float>(strip.rows));
  const Vector boost = hn::Set(floats, 1 / (1 - strip.dropout));
  for (std::size_t unit = 0; unit < strip_width; unit += width) {
    const Vector mean = load(strip.moments, 0, unit);
    const Vector inverse = inverse_spread(load(strip.moments, 1, unit));
    Vector of_shift = hn::Zero(floats);
    Vector of_gain = hn::Zero(floats);
    for (std::size_t row = 0; row < strip.rows; ++row) {
      const Vector kept = hn::Mul(drop_out(load(gradient, row, unit, stride), strip, row, unit), boost);
      store(kept, gradient, row, unit, stride);
      of_shift = hn::Add(of_shift, kept);
      of_gain = hn::MulAdd(kept, hn::Sub(load(strip.rectified, row, unit), mean), of_gain);
    }
    of_gain = hn::Mul(of_gain, inverse);
    const Vector gain = hn::Mul(load(strip.constants, 1, unit), inverse);
    const Vector level = hn::Mul(of_shift, share);
    const Vector slope = hn::Mul(hn::Mul(of_gain, share), inverse);
    Vector of_bias = hn::Zero(floats);
    for (std::size_t row = 0; row < strip.rows; ++row) {
      const Vector rectified = load(strip.rectified, row, unit);
      const Vector residual =
          hn::NegMulAdd(hn::Sub(rectified, mean), slope, hn::Sub(load(gradient, row, unit, stride), level));
      const Vector of_sum = hn::IfThenElseZero(hn::Gt(rectified, hn::Zero(floats)), hn::Mul(residual, gain));
      store(of_sum, gradient, row, unit, stride);
      of_bias = hn::Add(of_bias, of_sum);
    }
    store(of_bias, of_constants, 0, unit);
    store(of_gain, of_constants, 1, unit);
    store(of_shift, of_constants, 2, unit);
  }
}

void step_values(const AdamStep step, std::span<float> values, const float* gradients, float* means, float* squares) {
  const Vector tiny = hn::Set(floats, 1e-16F);  // keeps an idle unit's running sums out of the slow subnormal numbers
  const Vector size = hn::Set(floats, step.size * step.root_bias);
  const Vector floor = hn::Set(floats, 1e-8F * step.root_bias);
  for (std::size_t i = 0; i < values.size(); i += width) {
    const Vector gradient = hn::Add(hn::LoadU(floats, gradients + i), tiny);
    const Vector square = hn::Mul(gradient, gradient);
    const Vector mean =
        hn::MulAdd(hn::Sub(hn::LoadU(floats, means + i), gradient), hn::Set(floats, AdamStep::mean_memory), gradient);
    const Vector power =
        hn::MulAdd(hn::Sub(hn::LoadU(floats, squares + i), square), hn::Set(floats, AdamStep::square_memory), square);
    hn::StoreU(mean, floats, means + i);
    hn::StoreU(power, floats, squares + i);
    const Vector decayed = hn::Mul(hn::LoadU(floats, &values[i]), hn::Set(floats, step.kept_share));
    hn::StoreU(hn::NegMulAdd(size, hn::Div(mean, hn::Add(hn::Sqrt(power), floor)), decayed), floats, &values[i]);
  }
}

}  // namespace
}  // namespace prognosa::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace prognosa {

HWY_EXPORT(activate_strip);
HWY_EXPORT(differentiate_strip);
HWY_EXPORT(step_values);

void activate(const HiddenStrip& strip, float* values, std::size_t stride) {
  HWY_DYNAMIC_DISPATCH(activate_strip)(strip, values, stride);
}

void differentiate(const HiddenStrip& strip, float* gradient, std::size_t stride, float* of_constants) {
  HWY_DYNAMIC_DISPATCH(differentiate_strip)(strip, gradient, stride, of_constants);
}

void take_step(const AdamStep& step, std::span<float> values, const float* gradients, float* means, float* squares) {
  HWY_DYNAMIC_DISPATCH(step_values)(step, values, gradients, means, squares);
}

}  // namespace prognosa
#endif
