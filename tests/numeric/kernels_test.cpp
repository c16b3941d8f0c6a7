#include "prognosa/numeric/kernels.h"

#include <cmath>

#include "support/support.h"

namespace prognosa {
namespace {

void check_row_kernels(Random& random) {
  Matrix x(random.below(300), random.below(35));
  for (std::size_t i = 0; i < x.rows(); ++i) std::ranges::copy(uniform(random, x.cols(), -2, 2), x.row(i).begin());
  const std::vector<double> weights = uniform(random, x.rows(), -1, 1);
  const std::vector<double> coefficients = uniform(random, x.stride(), -1, 1);

  std::vector<double> slow_products(x.rows());
  std::vector<double> slow_sum(x.stride());
  Matrix slow_gram(x.cols(), x.cols());
  for (std::size_t i = 0; i < x.rows(); ++i) {
    for (std::size_t j = 0; j < x.cols(); ++j) {
      slow_products[i] += x(i, j) * coefficients[j];
      slow_sum[j] += weights[i] * x(i, j);
      for (std::size_t k = 0; k <= j; ++k) slow_gram(j, k) += weights[i] * x(i, j) * x(i, k);
    }
  }

  std::vector<double> products(x.rows());
  multiply_rows(x.block(), coefficients.data(), products.data());
  expect_close(products, slow_products);
  std::vector<double> sum(x.stride());
  Matrix suffixes(0, x.cols());
  weighted_suffix_sums(x.block(), weights.data(), sum.data(), suffixes);
  expect_close(suffixes.row(0), slow_sum);
  add_weighted_rows(x.block(), weights.data(), sum.data());
  expect_close(sum, slow_sum);
  Matrix gram(x.cols(), x.cols());
  add_weighted_gram(x.block(), weights.data(), gram);
  for (std::size_t j = 0; j < x.cols(); ++j) expect_close(gram.row(j).first(j + 1), slow_gram.row(j).first(j + 1));
}

TEST(Kernels, RowKernelsMatchPlainLoops) {
  for_each_instruction_set([] { for_random_cases(20, check_row_kernels); });
}

TEST(Kernels, ExpAndLogAreAccurate) {
  for_each_instruction_set([] {
    for_random_cases(20, [](Random& random) {
      const std::vector<double> exponents = uniform(random, random.below(40), -600, 600);
      std::vector<double> powers = exponents;
      exp_in_place(powers);
      std::vector<double> logs = powers;
      log_in_place(logs);
      expect_close(logs, exponents, 1e-14);
      powers.push_back(missing);
      std::vector<double> complements = powers;
      complement_of_exp_in_place(complements);
      for (std::size_t i = 0; i < exponents.size(); ++i) {
        expect_close(powers[i] / std::exp(exponents[i]), 1, 1e-15);
        expect_close(complements[i] / -std::expm1(-powers[i]), 1, 2e-15);
      }
      EXPECT_TRUE(is_missing(complements.back()));
    });
  });
}

TEST(Kernels, CountsBytes) {
  for_each_instruction_set([] { EXPECT_EQ(count_byte(std::string(131, '\n') + "a\n", '\n'), 132); });
}

}  // namespace
}  // namespace prognosa
