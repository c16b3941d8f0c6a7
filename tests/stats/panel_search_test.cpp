#include "prognosa/stats/panel_search.h"

#include <algorithm>
#include <cmath>

#include "prognosa/numeric/linear_algebra.h"
#include "support/support.h"

namespace prognosa {
namespace {

constexpr std::size_t visits = 500;
constexpr std::array horizons{10.0, 40.0};

struct Labs {
  /// With gaps, a near copy, a skewed lab, a flag, one wild value, and a lab that is rarely measured.
  explicit Labs(Random& random) : outcomes(random_outcomes(random, visits, 100)), values(7) {
    for (std::size_t i = 0; i < visits; ++i) {
      const auto draw = [&](double signal) {
        return signal * std::exp(-outcomes.time[i] / 30) + uniform(random, -1, 1);
      };
      const double first = draw(1);
      const std::array row{first,
                           first + uniform(random, -1e-3, 1e-3),
                           std::exp(2 * draw(1)),
                           draw(0.5) > 0.5 ? 1.0 : 0.0,
                           i == 3 ? 1e4 : draw(-1),
                           draw(0),
                           draw(2)};
      const bool lacks_pair = random.below(10) == 0;
      for (std::size_t c = 0; c < row.size(); ++c) {
        const std::size_t gaps_in_ten = c == 6 ? 8 : 1;
        const bool lacks = c < 2 ? lacks_pair : random.below(10) < gaps_in_ten;
        values[c].push_back(lacks ? missing : row[c]);
      }
    }
    for (const std::vector<double>& lab : values) scales.push_back(Standardisation::of(lab, side(0)));
  }

  static std::vector<Row> side(Row which) {
    return rows_where(visits, [&](Row row) { return row % 2 == which; });
  }

  PanelData data() const {
    std::vector<const std::vector<double>*> columns;
    for (const std::vector<double>& lab : values) columns.push_back(&lab);
    return {{columns, scales, outcomes, side(0), horizons}, {columns, scales, outcomes, side(1), horizons}};
  }

  /// The complete rows of the living, and then of the deaths, each led by 1.
  std::array<std::vector<std::vector<double>>, 2> classes(const Panel& panel, double horizon, Row which) const {
    std::array<std::vector<std::vector<double>>, 2> rows;
    for (const Row row : side(which)) {
      std::vector<double> x{1};
      for (const std::uint16_t c : panel) x.push_back((values[c][row] - scales[c].mean) / scales[c].sd);
      const bool is_living = outcomes.time[row] > horizon;
      if (std::ranges::none_of(x, is_missing) && (is_living || outcomes.died[row] != 0))
        rows[is_living ? 0 : 1].push_back(x);
    }
    return rows;
  }

  Outcomes outcomes;
  std::vector<std::vector<double>> values;
  std::vector<Standardisation> scales;
};

/// Damped Newton steps, and then every pair of a death and a living visit.
double plain_auc(const Labs& labs, const Panel& panel, double horizon) {
  const auto fitted = labs.classes(panel, horizon, 0);
  const auto scored = labs.classes(panel, horizon, 1);
  if (fitted[0].empty() || fitted[1].empty() || scored[0].empty() || scored[1].empty()) return missing;
  std::vector<double> b(panel.size() + 1);
  for (int iteration = 0; iteration < 14; ++iteration) {
    std::vector<double> score(b.size());
    Matrix information(b.size(), b.size());
    for (std::size_t y = 0; y < 2; ++y) {
      const double weight =
          static_cast<double>(fitted[0].size() + fitted[1].size()) / 2 / static_cast<double>(fitted[y].size());
      for (const std::vector<double>& x : fitted[y]) {
        const double p = 1 / (1 + std::exp(-dot(x, b)));
        for (std::size_t i = 0; i < b.size(); ++i) {
          score[i] += weight * (static_cast<double>(y) - p) * x[i];
          for (std::size_t j = 0; j < b.size(); ++j) information(i, j) += weight * p * (1 - p) * x[i] * x[j];
        }
      }
    }
    for (std::size_t j = 1; j < b.size(); ++j) {
      score[j] -= b[j];
      information(j, j) += 1;
    }
    const std::vector<double> step = Cholesky(information).solve(score);
    for (std::size_t j = 0; j < b.size(); ++j) b[j] += step[j] * (iteration < 3 ? 0.5 : 1);
  }
  double wins = 0;
  for (const std::vector<double>& death : scored[1]) {
    for (const std::vector<double>& living : scored[0]) {
      const double lead = dot(death, b) - dot(living, b);
      wins += lead == 0 ? 0.5 : static_cast<double>(lead > 0);
    }
  }
  return wins / static_cast<double>(scored[0].size() * scored[1].size());
}

std::vector<RankedPanel> plain_ranking(const Labs& labs, std::size_t size, double horizon) {
  std::vector<RankedPanel> all;
  for (unsigned members = 0; members < 1U << labs.values.size(); ++members) {
    Panel panel;
    for (std::uint16_t c = 0; c < 8 && std::cmp_equal(std::popcount(members), size); ++c) {
      if ((members >> c & 1U) != 0) panel.push_back(c);
    }
    if (const double auc = panel.empty() ? missing : plain_auc(labs, panel, horizon); !is_missing(auc))
      all.push_back({panel, {auc}});
  }
  std::ranges::sort(all, [](const RankedPanel& a, const RankedPanel& b) {
    return std::tie(b.score.auc, a.panel) < std::tie(a.score.auc, b.panel);
  });
  return all;
}

TEST(PanelSearch, GivesTheTopOfAPlainLoopAndNeverUnderratesAPanel) {
  for_random_cases(2, [](Random& random) {
    const Labs labs(random);
    const PanelData data = labs.data();
    for (std::size_t size = 1; size <= widest_panel; ++size) {
      for (std::size_t h = 0; h < horizons.size(); ++h) {
        const std::vector<RankedPanel> expected = plain_ranking(labs, size, horizons[h]);
        for_each_instruction_set([&] {
          PanelSearch search(data, size, {});
          const std::vector<RankedPanel> top = search.best(size, 6)[h];
          ASSERT_EQ(top.size(), 6);
          for (std::size_t place = 0; place < top.size(); ++place) {
            EXPECT_TRUE(top[place].panel == expected[place].panel) << size << " " << place;
            expect_close(top[place].score.auc, expected[place].score.auc, 1e-12);
          }
          PanelScreen screen(data);
          for (const RankedPanel& ranked : expected) {
            screen.load(ranked.panel);
            PanelCoefficients coefficients = search.guess(ranked.panel, h);
            for (const Care care : {Care::coarse, Care::fine})
              EXPECT_GE(screen.highest_auc(h, care, coefficients) + 1e-15, ranked.score.auc);
          }
        });
      }
    }
  });
}

}  // namespace
}  // namespace prognosa
