#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

// The steps of training between a network's matrix products, each on a strip of 16 units for a whole batch.
namespace prognosa {

inline constexpr std::size_t strip_width = 16;
using StripRow = std::array<float, strip_width>;

/// Added to a variance before its root is taken, as in PyTorch.
inline constexpr float variance_floor = 1e-5F;

/// A hidden layer's units: a bias, the rectifier, batch normalisation (Ioffe and Szegedy 2015), and dropout.
struct HiddenStrip {
  std::size_t rows;
  float* rectified;        ///< A strip row for each of the batch.
  const float* constants;  ///< Three strip rows: the bias, gain and shift.
  float* moments;          ///< Two: the batch's mean and variance of `rectified`.
  float dropout;
  std::uint32_t key;  ///< It decides which units are dropped.
};

/// Takes the weighted sums in `rectified`, and writes the units' values to rows that are `stride` apart.
void activate(const HiddenStrip& strip, float* values, std::size_t stride);

/// Turns the loss's gradient in the values into that in the sums, and writes three strip rows of it in the constants.
void differentiate(const HiddenStrip& strip, float* gradient, std::size_t stride, float* of_constants);

/// One step of AdamW (Loshchilov and Hutter 2019).
struct AdamStep {
  static constexpr float mean_memory = 0.9F;
  static constexpr float square_memory = 0.999F;

  float size;        ///< The learning rate, over the bias of the running mean.
  float root_bias;   ///< The root of the bias of the running square.
  float kept_share;  ///< Of each value, after weight decay.
};

/// The length is a multiple of `strip_width`.
void take_step(const AdamStep& step, std::span<float> values, const float* gradients, float* means, float* squares);

}  // namespace prognosa
