#include "prognosa/stats/partition_sums.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "prognosa/numeric/kernels.h"
#include "prognosa/numeric/linear_algebra.h"
#include "prognosa/numeric/matrix_bytes.h"
#include "prognosa/stats/baseline.h"
#include "prognosa/stats/exposures.h"
#include "prognosa/stats/logistic_likelihood.h"

namespace prognosa {
namespace {

template <class T>
std::vector<T> values_of(const Matrix& row) {
  std::vector<T> values(row.cols());
  for (std::size_t j = 0; j < values.size(); ++j) values[j] = static_cast<T>(row(0, j));
  return values;
}

class Summer {
 public:
  Summer(PartitionRows rows, std::vector<Matrix> question)
      : rows_(std::move(rows)),
        patients_(rows_.patient.empty() ? 0 : std::ranges::max(rows_.patient) + 1),
        question_(static_cast<Question>(question.at(0)(0, 0))) {
    const Matrix& places = question.at(1);
    for (std::size_t i = 0; i < places.rows(); ++i)
      places_.push_back(
          {static_cast<Row>(places(i, 0)), static_cast<std::size_t>(places(i, 1)), places(i, 2) != 0, places(i, 3)});
    std::ranges::move(std::span(question).subspan(2), std::back_inserter(given_));
  }

  Matrix answer() const {
    switch (question_) {
      case Question::patients:
        return count_patients();
      case Question::sketch:
        return sketch();
      case Question::risk_sums:
        return risk_sums();
      case Question::exposed_gram:
        return exposed_gram();
      case Question::cox_scores:
        return cox_scores();
      case Question::hazard_squares:
        return hazard_squares();
      case Question::logistic:
      case Question::logistic_scores:
        return logistic();
    }
    throw std::runtime_error("a partition was asked an unknown question");
  }

 private:
  IndexRange rows_of(const Place& place) const { return {rows_.begin.at(place.cell), rows_.begin.at(place.cell + 1)}; }
  std::size_t effects_row(const Place& place) const { return given_.at(0).rows() > 1 ? place.group : 0; }

  /// Calls `visit(place's index, its rows' x, their r)`. An `r` too large to add up is infinite.
  template <class Visit>
  void for_each_place(Visit visit) const {
    std::vector<double> r;
    for (std::size_t i = 0; i < places_.size(); ++i) {
      const IndexRange own = rows_of(places_[i]);
      if (own.size() == 0) continue;
      const RowBlock x = rows_.x.block(own.begin, own.end);
      r.resize(own.size());
      multiply_rows(x, given_.at(0).row(effects_row(places_[i])).data(), r.data());
      const bool is_finite = std::ranges::all_of(r, [](double predictor) { return predictor < largest_predictor; });
      is_finite ? exp_in_place(r) : r.assign(r.size(), infinity);
      visit(i, x, r);
    }
  }

  Matrix count_patients() const {
    std::vector<bool> is_seen(patients_);
    for (const Place& place : places_) {
      for (std::size_t row = rows_of(place).begin; row < rows_of(place).end; ++row) is_seen[rows_.patient[row]] = true;
    }
    return row_matrix(std::array{std::ranges::count(is_seen, true)});
  }

  Matrix sketch() const {
    Matrix sums(1, static_cast<std::size_t>(places_.at(0).value));
    for (const double mark : rows_.marks) sums(0, static_cast<std::size_t>(std::abs(mark)) - 1) += mark > 0 ? 1 : -1;
    return sums;
  }

  Matrix risk_sums() const {
    Matrix sums(places_.size(), rows_.x.cols() + 1);
    for_each_place([&](std::size_t i, RowBlock x, const std::vector<double>& r) {
      add_weighted_rows(x, r.data(), sums.row(i).data());
      sums(i, rows_.x.cols()) = std::reduce(r.begin(), r.end());
    });
    return sums;
  }

  Matrix exposed_gram() const {
    const std::size_t cols = rows_.x.cols();
    std::vector<Matrix> grams(given_.at(0).rows(), Matrix(cols, cols));
    for_each_place([&](std::size_t i, RowBlock x, std::vector<double>& r) {
      for (double& weight : r) weight *= places_[i].value;
      add_weighted_gram(x, r.data(), grams[effects_row(places_[i])]);
    });
    Matrix stacked(grams.size() * cols, cols);
    for (std::size_t i = 0; i < stacked.rows(); ++i)
      std::ranges::copy(grams[i / cols].row(i % cols), stacked.row(i).begin());
    return stacked;
  }

  Matrix cox_scores() const {
    const Expansion expansion{values_of<std::size_t>(given_.at(4)), given_.at(3)};
    Matrix totals(patients_, expansion.size());
    std::vector<double> residual(rows_.x.stride());
    for_each_place([&](std::size_t i, RowBlock /*x*/, const std::vector<double>& r) {
      const Place& place = places_[i];
      const Exposure exposure{place.value, given_[1].row(i), place.died ? given_[2].row(i) : std::span<const double>()};
      for (std::size_t k = 0, row = rows_of(place).begin; k < r.size(); ++k, ++row) {
        exposure.score_residual(rows_.x.row(row), r[k], 1, residual);
        expansion.add_to(totals.row(rows_.patient[row]), residual, place.group);
      }
    });
    return cross_product(totals);
  }

  Matrix hazard_squares() const {
    Matrix gains(1, places_.size());
    ClusterSteps steps(patients_);
    for (std::size_t i = 0; i < places_.size(); ++i) {
      const Place& place = places_[i];
      for (std::size_t row = rows_of(place).begin; row < rows_of(place).end && place.died; ++row)
        gains(0, i) += steps.add(rows_.patient[row], place.group, place.value);
    }
    return gains;
  }

  Matrix logistic() const {
    const Matrix x = with_intercept(rows_.x);
    const std::size_t size = x.cols();
    Matrix sums(question_ == Question::logistic ? size + 2 : size, size);
    if (x.rows() == 0) return sums;
    BinaryOutcomes outcomes{std::vector<std::uint8_t>(x.rows()), std::vector<double>(x.rows())};
    for (const Place& place : places_) {
      for (std::size_t row = rows_of(place).begin; row < rows_of(place).end; ++row) {
        outcomes.happened[row] = place.died ? 1 : 0;
        outcomes.weight[row] = place.value;
      }
    }
    LogisticLikelihood likelihood(x, outcomes);
    const double loglik = likelihood.evaluate(values_of<double>(given_.at(0)));
    if (question_ == Question::logistic_scores) return cross_product(likelihood.cluster_scores(rows_.patient));
    sums(size + 1, 0) = loglik;
    if (!std::isfinite(loglik)) return sums;
    const Derivatives derivatives = likelihood.derivatives();
    for (std::size_t j = 0; j < size; ++j) {
      std::ranges::copy(derivatives.information.row(j), sums.row(j).begin());
      sums(size, j) = derivatives.score[j];
    }
    return sums;
  }

  PartitionRows rows_;
  std::size_t patients_;
  Question question_;
  std::vector<Place> places_;
  std::vector<Matrix> given_;
};

}  // namespace

std::string PartitionRows::to_bytes() const {
  return prognosa::to_bytes(std::array{x, row_matrix(begin), row_matrix(patient), row_matrix(marks)});
}

PartitionRows PartitionRows::from_bytes(std::string_view bytes) {
  std::vector<Matrix> parts = matrices_from(bytes);
  return {std::move(parts.at(0)), values_of<Row>(parts.at(1)), values_of<Row>(parts.at(2)),
          values_of<double>(parts.at(3))};
}

Matrix ask(const Partitions& partitions, Question question, const std::vector<Place>& places, std::vector<Matrix> given,
           std::size_t cols) {
  throw_if_stopped();
  Matrix table(places.size(), 4);
  for (std::size_t i = 0; i < places.size(); ++i) {
    const auto& [cell, group, died, value] = places[i];
    std::ranges::copy(std::array{static_cast<double>(cell), static_cast<double>(group), died ? 1.0 : 0.0, value},
                      table.row(i).begin());
  }
  given.insert(given.begin(), {row_matrix(std::array{static_cast<int>(question)}), std::move(table)});
  const std::vector<double> values = partitions.sum(to_bytes(given));
  Matrix sums(cols == 0 ? 0 : values.size() / cols, cols);
  for (std::size_t i = 0; i < sums.rows(); ++i) std::copy_n(&values[i * cols], cols, sums.row(i).begin());
  return sums;
}

std::vector<double> sum_rows(std::string_view rows, std::string_view question) {
  const Matrix sums = Summer(PartitionRows::from_bytes(rows), matrices_from(question)).answer();
  std::vector<double> values;
  for (std::size_t i = 0; i < sums.rows(); ++i)
    std::ranges::copy(sums.row(i).first(sums.cols()), std::back_inserter(values));
  return values;
}

}  // namespace prognosa
