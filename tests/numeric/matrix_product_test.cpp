#include "prognosa/numeric/matrix_product.h"

#include "support/support.h"

namespace prognosa {
namespace {

template <class T>
void expect_plain_product(Random& random, double tolerance) {
  const std::size_t rows = 1 + random.below(30);
  const std::size_t cols = (1 + random.below(3)) * (sizeof(T) == sizeof(float) ? 16 : 4);
  const std::size_t depth = random.below(300);
  const bool is_transposed = random.below(2) == 0;
  const auto draws = [&](std::size_t count) {
    const std::vector<double> values = uniform(random, count, -1, 1);
    return std::vector<T>(values.begin(), values.end());
  };
  const std::vector<T> a = draws(rows * depth + 1);
  const std::vector<T> b = draws(depth * cols + 1);
  std::vector<T> c = draws(rows * cols);
  const Product<T> product{rows,     cols, depth,    a.data(), is_transposed ? 1 : depth, is_transposed ? rows : 1,
                           b.data(), cols, c.data(), cols};
  compute(product);
  for (std::size_t i = 0; i < c.size(); ++i) {
    double sum = 0;
    for (std::size_t k = 0; k < depth; ++k)
      sum += static_cast<double>(a[i / cols * product.a_row_step + k * product.a_depth_step]) * b[k * cols + i % cols];
    expect_close(c[i], sum, tolerance);
  }
}

TEST(MatrixProduct, IsThePlainSumOnEveryInstructionSet) {
  for_each_instruction_set([] {
    for_random_cases(30, [](Random& random) {
      expect_plain_product<float>(random, 1e-4);
      expect_plain_product<double>(random, 1e-13);
    });
  });
}

}  // namespace
}  // namespace prognosa
