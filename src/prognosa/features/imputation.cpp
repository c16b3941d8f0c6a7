#include "prognosa/features/imputation.h"

#include <boost/random/chi_squared_distribution.hpp>
#include <boost/random/normal_distribution.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "prognosa/base/memory.h"
#include "prognosa/base/random.h"
#include "prognosa/base/text.h"
#include "prognosa/numeric/kernels.h"
#include "prognosa/numeric/linear_algebra.h"
#include "prognosa/numeric/sort.h"

namespace prognosa {
namespace {

constexpr std::size_t donors_matched = 5;

/// A variable with gaps.
struct Target {
  std::size_t variable;
  IndexRange columns;   ///< Its own among the predictors.
  bool is_per_patient;  ///< Then only each patient's first snapshot is among the rows below.
  std::vector<Row> observed;
  std::vector<Row> absent;
};

/// What every chain starts from: each variable's own centred columns, after 1 and the further ones.
struct Setting {
  Setting(const Design& incomplete, const Encoding& encoding, const Points& snapshots, const ImputationPlan& plan)
      : design(incomplete), points(snapshots) {
    const std::size_t leading_columns = 1 + plan.further.cols();
    Design own{.rows = design.rows, .variables = design.variables};
    for (std::size_t v = 0; v < design.variables.size(); ++v) {
      const Coding& coding = encoding.coding(v);
      const std::size_t first = leading_columns + own.columns.size();
      const std::size_t parts = coding.is_factor ? coding.levels.size() : design.variables[v].columns.size();
      for (std::size_t part = 0; part < parts; ++part) own.columns.push_back({.parts = {{v, part}}});
      if (std::ranges::count(plan.variables, v) > 0)
        add_target({v, {first, first + parts}, encoding.terms().is_fixed(v)});
    }
    const std::vector<double> means = own.column_means();
    for (std::size_t j = 0; j < means.size(); ++j) own.columns[j].centre = means[j];

    own.gaps = std::make_shared<GapFiller>(GapFiller::at_centres(means.size()));

    predictors = Matrix(design.rows, leading_columns + own.columns.size());
    own.for_each_block([&](IndexRange rows, const Matrix& block) {
      for (Row row = static_cast<Row>(rows.begin); row < rows.end; ++row) {
        predictors(row, 0) = 1;
        std::ranges::copy(block.row(row - rows.begin).first(block.cols()),
                          std::ranges::copy(plan.further.row(row).first(plan.further.cols()), &predictors(row, 1)).out);
      }
    });
  }

  void add_target(Target target) {
    const Design::Variable& variable = design.variables[target.variable];
    for (Row row = 0; row < design.rows; ++row) {
      if (target.is_per_patient && row > 0 && points.patient[row] == points.patient[row - 1]) continue;
      const bool is_absent =
          variable.columns.empty() ? variable.codes[row] < 0 : variable.columns.front()->missing_at(row);
      (is_absent ? target.absent : target.observed).push_back(row);
    }
    if (!target.absent.empty()) targets.push_back(std::move(target));
  }

  const Design& design;
  const Points& points;
  Matrix predictors;
  std::vector<Target> targets;
};

class Chain {
 public:
  Chain(const Setting& setting, Random random)
      : setting_(setting),
        random_(std::move(random)),
        x_(setting.predictors),
        donor_(setting.targets.size(), all_rows(x_.rows())) {}

  Design run() {
    const std::vector<Target>& targets = setting_.targets;
    for (std::size_t t = 0; t < targets.size(); ++t) {
      for (const Row row : targets[t].absent)
        give(t, row, targets[t].observed[random_.below(targets[t].observed.size())]);
    }
    const int cycles = targets.size() == 1 ? 1 : 10;
    for (int cycle = 0; cycle < cycles; ++cycle) {
      for (std::size_t t = 0; t < targets.size(); ++t) redraw(t);
    }
    Design design = setting_.design;
    for (std::size_t t = 0; t < targets.size(); ++t) {
      Design::Variable& variable = design.variables[targets[t].variable];
      if (variable.columns.empty()) variable.codes = take(variable.codes, donor_[t]);
      for (SharedColumn& column : variable.columns) column = std::make_shared<Column>(take(*column, donor_[t]));
    }
    return design;
  }

 private:
  double normal() { return random_.draw(boost::random::normal_distribution()); }

  void give(std::size_t t, Row row, Row donor) {
    const Target& target = setting_.targets[t];
    const std::vector<Row>& patient = setting_.points.patient;
    for (Row to = row; to == row || (target.is_per_patient && to < patient.size() && patient[to] == patient[row]);
         ++to) {
      donor_[t][to] = donor;
      std::copy_n(&x_(donor, target.columns.begin), target.columns.size(), &x_(to, target.columns.begin));
    }
  }

  /// The weights of the target's columns that make the response: a number itself, or for a factor, the scores of its
  /// levels that the others predict best, by alternating least squares.
  std::vector<double> response_weights(const Target& target, const Matrix& products, const Cholesky& others) {
    std::vector<double> weights(x_.stride());
    weights[target.columns.begin] = 1;
    if (!setting_.design.variables[target.variable].columns.empty()) return weights;
    std::vector<std::size_t> own(target.columns.size());
    std::iota(own.begin(), own.end(), target.columns.begin);
    const Cholesky levels(submatrix(products, own));
    for (const std::size_t j : own) weights[j] = normal();
    for (int iteration = 0; iteration < 20; ++iteration) {
      const std::vector<double> back = times(products, others.solve(times(products, weights)));
      const std::vector<double> scores = levels.solve(std::span(back).subspan(target.columns.begin, own.size()));
      const double length = std::sqrt(dot(scores, scores));
      if (!(length > 0)) break;
      for (std::size_t k = 0; k < own.size(); ++k) weights[own[k]] = scores[k] / length;
    }
    return weights;
  }

  static std::vector<double> times(const Matrix& symmetric, std::span<const double> v) {
    std::vector<double> product(symmetric.stride());
    add_weighted_rows(symmetric.block(), v.data(), product.data());
    return product;
  }

  /// Predictions of the given rows, shaken a little so that ties fall in a random order.
  std::vector<double> predict(std::span<const Row> rows, std::span<const double> coefficients, double shake) {
    std::vector<double> predictions;
    for (const Row row : rows) predictions.push_back(dot(coefficients, x_.row(row)) + shake * normal());
    return predictions;
  }

  void redraw(std::size_t t) {
    const Target& target = setting_.targets[t];
    std::vector<double> is_observed(x_.rows());
    for (const Row row : target.observed) is_observed[row] = 1;
    const Matrix products = cross_product(x_, is_observed);
    Matrix of_others = products;
    for (std::size_t j = target.columns.begin; j < target.columns.end; ++j) of_others(j, j) = 0;
    const Cholesky others(of_others);
    const std::vector<double> response = response_weights(target, products, others);
    const std::vector<double> with_response = times(products, response);
    const std::vector<double> fitted = others.solve(with_response);

    // Donors are placed by the fitted coefficients, and the gaps by a draw from their posterior.
    const double df = std::max(1.0, static_cast<double>(target.observed.size()) - static_cast<double>(others.rank()));
    const double residual = std::max(0.0, dot(response, with_response) - dot(fitted, with_response));
    const double sigma = std::sqrt(residual / random_.draw(boost::random::chi_squared_distribution(df)));
    std::vector<double> drawn(fitted.size());
    for (double& value : drawn) value = sigma * normal();
    drawn = others.correlate(std::move(drawn));
    std::ranges::transform(drawn, fitted, drawn.begin(), std::plus());

    const double shake = 1e-6 * std::sqrt(dot(response, with_response) / df);
    const std::vector<double> of_observed = predict(target.observed, fitted, shake);
    const std::vector<Row> order = sorted_order(of_observed);
    const std::vector<double> sorted = take(of_observed, order);
    const std::vector<double> of_absent = predict(target.absent, drawn, shake);
    for (std::size_t i = 0; i < of_absent.size(); ++i)
      give(t, target.absent[i], target.observed[order[pick_near(sorted, of_absent[i])]]);
  }

  /// The place of one of the nearest values.
  std::size_t pick_near(std::span<const double> sorted, double value) {
    auto begin = static_cast<std::size_t>(std::ranges::lower_bound(sorted, value) - sorted.begin());
    std::size_t end = begin;
    while (end - begin < std::min(donors_matched, sorted.size())) {
      const bool lower_is_nearer =
          end == sorted.size() || (begin > 0 && value - sorted[begin - 1] < sorted[end] - value);
      lower_is_nearer ? --begin : ++end;
    }
    return begin + random_.below(end - begin);
  }

  const Setting& setting_;
  Random random_;
  Matrix x_;
  std::vector<std::vector<Row>> donor_;  ///< By target, the row whose value each row has.
};

}  // namespace

std::vector<Design> impute(const Design& incomplete, const Encoding& encoding, const Points& points,
                           const ImputationPlan& plan, const Context& context) {
  const Setting setting(incomplete, encoding, points, plan);
  if (setting.targets.empty()) return {incomplete};
  require_memory(
      static_cast<double>(points.size() * sizeof(double)) * static_cast<double>(plan.count * setting.targets.size()),
      fmt::format("{} of {}", count_of(plan.count, "imputation"), count_of(points.size(), "snapshot")),
      "Lower --imputations, or use --missing indicator.");
  std::vector<Design> designs(plan.count);
  Progress progress(context, "Imputing", plan.count);
  parallel_for(plan.count, [&](std::size_t i) {
    designs[i] = Chain(setting, Random(context.seed, Stream::imputation, i)).run();
    progress.step();
  });
  return designs;
}

}  // namespace prognosa
