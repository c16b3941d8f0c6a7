#include <set>

#include "prognosa/base/dates.h"
#include "prognosa/io/file_reader.h"
#include "prognosa/report/data_formats.h"
#include "prognosa/stats/binned.h"
#include "support/support.h"

namespace prognosa {
namespace {

class Monitors : public InFolder {
 protected:
  void SetUp() override {
    InFolder::SetUp();
    run("simulate lung old --patients 4000");
    run("fit landmark old --terms 'age + sex + albumin + ecog' --at 0:6m:3m -o m.model");
  }

  /// The alarms, as `check name`, after `change` of each row of a table whose patient came from `since` on.
  std::set<std::string> alarms_after(const std::string& name, const std::string& since,
                                     const std::function<void(Table&, Row)>& change) {
    std::filesystem::remove_all("c");
    run("simulate lung c --patients 5000 --seed 2 --extracted-on 2026-12-31");
    const Table patients = FileReader().read_table("c/patients.csv", {}).table;
    Table table = FileReader().read_table("c/" + name + ".csv", {}).table;
    for (Row row = 0; row < table.rows(); ++row) {
      if (patients.at("index_date").text_at(static_cast<Row>(table.at("patient_id").numbers[row]) - 1) >= since)
        change(table, row);
    }
    write("c/" + name + ".csv", to_csv_text(table));
    results = run("monitor m.model c");
    std::set<std::string> alarms;
    for (Row row = 0; row < results.at("alarms").rows(); ++row) {
      EXPECT_GE(texts(results, "alarms", "period")[row], since.substr(0, 4));
      alarms.insert(texts(results, "alarms", "check")[row] + " " + texts(results, "alarms", "name")[row]);
    }
    EXPECT_EQ(results.is_alarming, !alarms.empty());
    return alarms;
  }

  std::set<std::string> alarms_after_albumin(const std::function<double(double, Row)>& change) {
    return alarms_after("measurements", "2026-10-01", [&](Table& table, Row row) {
      double& value = table.find("value")->numbers[row];
      if (table.at("name").text_at(row) == "albumin") value = change(value, row);
    });
  }

  Results results;
};

TEST_F(Monitors, ItStaysQuietWhereNothingHasChanged) {
  for (int seed = 2; seed < 10; ++seed) {
    run(fmt::format("simulate lung c --patients {} --seed {} --extracted-on 2026-12-31", 600 * seed, seed));
    EXPECT_FALSE(run(fmt::format("monitor m.model c --period {}", seed % 2 == 0 ? "month" : "quarter")).is_alarming)
        << seed;
  }
}

TEST_F(Monitors, ItCatchesAChangeOfUnitADriftAndAThinningFeed) {
  EXPECT_THAT(alarms_after_albumin([](double value, Row) { return 10 * value; }),
              ElementsAre("shift albumin", "shift risk"));
  EXPECT_THAT(texts(results, "alarms", "message").front(), HasSubstr("check its unit"));
  EXPECT_THAT(alarms_after_albumin([](double value, Row) { return value - 0.3; }), testing::Contains("shift albumin"));
  EXPECT_THAT(alarms_after_albumin([](double value, Row row) { return row % 5 == 0 ? missing : value; }),
              ElementsAre("missingness albumin", "missingness recent albumin", "missingness risk"));
  const auto only_at_first = [](Table& table, Row row) {
    if (table.at("time").numbers[row] > 0) table.find("value")->numbers[row] = missing;
  };
  EXPECT_THAT(alarms_after("measurements", "2026-01-01", only_at_first),
              testing::Contains("missingness recent albumin"));
}

TEST_F(Monitors, ItCatchesLostDeathsAndALostSignal) {
  EXPECT_THAT(alarms_after("patients", "2026-01-01",
                           [](Table& table, Row row) { table.find("event")->numbers[row] *= row % 3 == 0 ? 1 : 0; }),
              ElementsAre("calibration risk within 180d"));
  EXPECT_TRUE(run("monitor m.model c --since 2026-10-01").is_alarming) << "the second quarter's outcomes came in then";
  EXPECT_THAT(alarms_after("patients", "2000-01-01",
                           [](Table& table, Row row) {
                             if (parse_date(table.at("index_date").text_at(row)) + table.at("time").numbers[row] >
                                 parse_date("2026-09-01"))
                               table.find("event")->numbers[row] = 0;
                           }),
              testing::Contains("feed deaths"));
  EXPECT_THAT(refusal("worklist m.model c --date 2026-12-31"), HasSubstr("--absent deaths"));
  const auto mirror = [](Table& table, Row row) {
    double& value = table.find("value")->numbers[row];
    value = table.at("name").text_at(row) == "albumin" ? 7.4 - value : std::max(0.0, 2 - value);
  };
  EXPECT_THAT(alarms_after("measurements", "2026-01-01", mirror), testing::Contains("auc risk within 180d"));
}

TEST_F(Monitors, ItsMeasuresAreThoseOfEvaluate) {
  run("simulate lung c --patients 2000 --seed 3 --extracted-on 2026-12-31");
  Table patients = FileReader().read_table("c/patients.csv", {}).table;
  Column year = text_column("year", {}, {"other", "first"});
  for (Row row = 0; row < patients.rows(); ++row)
    year.codes.push_back(patients.at("index_date").text_at(row).starts_with("2024") ? 1 : 0);
  patients.columns.push_back(year);
  write("c/patients.csv", to_csv_text(patients));
  const Results judged =
      run("evaluate m.model c --where year=first --at 0 --horizons 180 --metrics auc,oe_ratio,calibration_slope");
  expect_close(std::span(numbers(run("monitor m.model c --period year"), "performance", "estimate")).first(3),
               numbers(judged, "metrics", "estimate"));
}

// R: a <- c(30.5, 70.5) / 101; b <- c(100.5, 100.5) / 201; sum((a - b) * log(a / b)), and
// pchisq(loglin(rbind(c(30, 70), c(100, 100)), list(1, 2))$lrt, 1, lower.tail = FALSE).
TEST(Shifts, MatchR) {
  const Shift shift = shift_between(std::array{30.0, 70.0}, std::array{0.5, 0.5}, 200, true);
  expect_close(shift.index, 0.165918024991, 1e-9);
  expect_close(shift.p, 0.000859873577743, 1e-9);
}

}  // namespace
}  // namespace prognosa
