#include <cmath>
#include <map>

#include "support/support.h"

namespace prognosa {
namespace {

constexpr std::string_view fixed = "age + sex + smoking + mutation + histology + weight + lymphocytes + treatment";

class Truth : public InFolder {
 protected:
  /// Each term's true log hazard ratio at the start.
  std::map<std::string, double> simulate(const std::string& options) {
    const Results results = run("simulate lung c " + options);
    std::map<std::string, double> truth;
    const std::vector<std::string> terms = texts(results, "truth", "term");
    for (std::size_t i = 0; i < terms.size(); ++i) truth[terms[i]] = numbers(results, "truth", "at_start")[i];
    return truth;
  }
};

TEST_F(Truth, IntervalsCoverItAndTheTestOfConstancyHoldsItsLevel) {
  constexpr int cohorts = 200;
  std::map<std::string, std::pair<double, double>> covered;
  double rejected = 0;
  for (int seed = 1; seed <= cohorts; ++seed) {
    auto truth = simulate(fmt::format("--patients 700 --swing 0 --growth 0 --seed {}", seed));
    const Results cox = run(fmt::format("fit cox c --terms 'albumin + ecog + {}'", fixed));
    const Results landmark =
        run(fmt::format("fit landmark c --terms 'varying(albumin) + ecog + {}' --at 0:12m:2m", fixed));
    for (const auto& [name, table] :
         {std::pair("cox", &cox.at("coefficients")), std::pair("constant", &landmark.at("coefficients")),
          std::pair("varying", &landmark.at("effects"))}) {
      for (std::size_t row = 0; row < table->rows(); ++row) {
        const double value = truth.at(table->at("term").text_at(row));
        if (table->at("se").missing_at(row)) continue;
        covered[name].first +=
            table->at("lower").numbers[row] <= value && value <= table->at("upper").numbers[row] ? 1 : 0;
        covered[name].second += 1;
      }
    }
    rejected += numbers(landmark, "tests", "p")[0] < 0.05 ? 1 : 0;
  }
  // Three Monte Carlo errors: of 200 cohorts for one effect, and of their 3,000 intervals for the others.
  EXPECT_NEAR(covered["cox"].first / covered["cox"].second, 0.95, 0.012);
  EXPECT_NEAR(covered["constant"].first / covered["constant"].second, 0.95, 0.02);
  EXPECT_NEAR(covered["varying"].first / covered["varying"].second, 0.95, 0.046);
  EXPECT_NEAR(rejected / cohorts, 0.05, 0.046);
}

TEST_F(Truth, AGrowingEffectIsRecovered) {
  const double at_start = simulate("--patients 30000 --swing 0 --growth 1").at("albumin");
  const Results fit = run(
      fmt::format("fit landmark c --terms 'varying(albumin) + varying(ecog) + {}' --at 0:11m:1m --window 1m", fixed));
  for (std::size_t row = 0; row < 12; ++row) {
    const double middle_of_window = numbers(fit, "effects", "at")[row] + 12;
    EXPECT_NEAR(numbers(fit, "effects", "estimate")[row], at_start * (1 + middle_of_window / 365.25),
                3 * numbers(fit, "effects", "se")[row]);
  }
  EXPECT_THAT(numbers(fit, "tests", "p"), testing::Each(testing::Lt(0.001)));
}

TEST_F(Truth, WithAMarkerThatSwingsOnlySeparatePeriodsCalibrateTheTopTenth) {
  simulate("--patients 30000");
  const std::string fit = fmt::format(
      "fit landmark c --where split=train --terms 'varying(albumin) + varying(ecog) + {}' --at 0:12m:1m", fixed);
  run(fit + " -o periods.model");
  run(fit + " --periods none -o published.model");
  const Results results =
      run("evaluate periods.model published.model c --where split=test --horizons 1m,6m --metrics auc --bootstrap 0");

  // Observed over predicted risk in the top tenth, over all the landmarks.
  const Table& tenths = results.at("calibration");
  const auto ratio = [&](const std::string& model, double horizon) {
    double observed = 0;
    double predicted = 0;
    for (std::size_t row = 0; row < tenths.rows(); ++row) {
      if (tenths.at("model").text_at(row) != model || tenths.at("horizon").numbers[row] != horizon ||
          tenths.at("tenth").numbers[row] != 10)
        continue;
      observed += tenths.at("observed").numbers[row] * tenths.at("snapshots").numbers[row];
      predicted += tenths.at("predicted").numbers[row] * tenths.at("snapshots").numbers[row];
    }

    return observed / predicted;
  };
  EXPECT_NEAR(ratio("periods", 30.4375), 1, 0.06);
  EXPECT_NEAR(ratio("periods", 182.625), 1, 0.04);
  EXPECT_GT(ratio("published", 30.4375), 1.4);
  EXPECT_GT(ratio("published", 182.625), 1.1);
}

}  // namespace
}  // namespace prognosa
