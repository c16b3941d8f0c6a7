#include "prognosa/report/small_counts.h"

#include <cmath>
#include <set>

#include "prognosa/cohort/flow.h"
#include "prognosa/report/data_formats.h"
#include "support/support.h"

namespace prognosa {
namespace {

std::string flow_of(const std::vector<std::size_t>& patients) {
  Table flow("flow");
  for (const std::size_t left : patients) add_flow_step(flow, fmt::to_string(flow.rows()), left);
  return to_csv_text(tables_for_report({flow}, 11).front()).substr(std::string_view("rule,patients,left_out\n").size());
}

TEST(SmallCounts, ARuleThatLosesFewJoinsItsNeighbour) {
  EXPECT_EQ(flow_of({100, 100, 89}), "0,100,\n1,100,0\n2,89,11\n");
  EXPECT_EQ(flow_of({100, 97, 80, 50}), "0,100,\n\"1; 2\",80,20\n3,50,30\n");
  EXPECT_EQ(flow_of({100, 80, 80, 78}), "0,100,\n\"1; 2; 3\",78,22\n");
  EXPECT_EQ(flow_of({100, 99}), "\"0; 1\",99,\n");
  EXPECT_EQ(flow_of({100, 5}), "0,100,\n1,,\n");
}

TEST(SmallCounts, NoHiddenCellOfTableOneCanBeWorkedOutFromItsTotal) {
  for_random_cases(200, [](Random& random) {
    Table table("table_one");
    for (std::size_t level = 2 + random.below(5); level > 0; --level)
      table.add_row({{"variable", "v"},
                     {"group", "g"},
                     {"patients", random.below(3) == 0 ? random.below(12) : 11 + random.below(40)},
                     {"share", 0.5}});
    const Table safe = tables_for_report({table}, 11).front();
    double hidden = 0;
    double shown = 0;
    for (std::size_t row = 0; row < table.rows(); ++row) {
      const double count = safe.at("patients").numbers[row];
      EXPECT_FALSE(count >= 1 && count <= 10);
      EXPECT_EQ(std::isfinite(count), !safe.at("share").missing_at(row));
      (std::isfinite(count) ? shown : hidden) += table.at("patients").numbers[row];
    }
    EXPECT_TRUE(hidden == 0 || hidden >= 11 || shown == 0);
  });
}

class Reports : public InFolder {
 protected:
  /// The tables of the command's report. Each has a rule, and none has a small count.
  Results safe_tables(const std::string& command) {
    const Results all = run(command + " --report r.html");
    Results safe{.tables = tables_for_report(all.tables, 11)};
    for (const Table& table : all.tables) {
      const bool may_go = table.rows() == 0 || table.find("patient_id") != nullptr || table.name == "roc" ||
                          table.name == "term_support" || table.name == "lab_shares";
      EXPECT_TRUE(may_go || safe.find(table.name) != nullptr) << table.name;
    }
    const std::set<std::string> counts{"patients", "patients_died", "snapshots", "deaths",  "dropped", "count",
                                       "cases",    "at_risk",       "left_out",  "missing", "seen"};
    for (const Table& table : safe.tables) {
      for (const Column& column : table.columns) {
        if (!counts.contains(column.name)) continue;
        EXPECT_THAT(column.numbers, testing::Each(Not(testing::AllOf(testing::Ge(1), testing::Le(10)))))
            << table.name << " " << column.name;
      }
    }
    return safe;
  }
};

TEST_F(Reports, HoldNoSmallCount) {
  safe_tables(
      "compare pbcseq --models cox,royston-parmar,landmark,panel,boosted,ensemble --terms 'age + sex + bili + albumin "
      "+ chol + stage' "
      "--at 0,1y --horizons 1y,5y --by sex --roc --thresholds 0.05,0.3 --bootstrap 0");
  run("simulate decline d --patients 600");
  safe_tables("trajectories d --measure albumin --outcomes hospice,icu_30d --adjust 'age + stage' --missing indicator");
}

TEST_F(Reports, ASmallSubgroupTakesASecondWithIt) {
  const Results safe =
      safe_tables("compare pbcseq --models cox --terms bili --horizons 10y --by sex --bootstrap 0 --metrics auc");
  EXPECT_THAT(texts(safe, "metrics", "group"), ElementsAre("all", "female", "male"));
  EXPECT_THAT(texts(safe, "mean_risks", "observed"), ElementsAre(Not(""), "", ""));
  EXPECT_THAT(read_file("r.html"), HasSubstr("&lt;11"));
  run("compare pbcseq --models cox --terms bili --horizons 10y --by sex --bootstrap 0 --report r.html --min-count 0");
  EXPECT_THAT(read_file("r.html"), Not(HasSubstr("&lt;11")));
}

TEST_F(Reports, TellNothingOfARareLevelOrOfOnePatient) {
  write_changed_example("c", [](Table& patients) {
    Table added("");
    for (std::size_t row = 0; row < patients.rows(); ++row)
      added.add_row(
          {{"site", row < 6 ? "rare" : "big"}, {"flag", row % 20 == 0 ? 1 : 0}, {"number", 4'542'943'872 + row * row}});
    patients.columns.insert(patients.columns.end(), added.columns.begin(), added.columns.end());
  });
  const Results fitted = safe_tables("fit cox c --terms 'age + site + flag'");
  EXPECT_THAT(texts(fitted, "coefficients", "term"), ElementsAre("age", "flag"));
  EXPECT_THAT(texts(fitted, "schoenfeld", "term"), testing::Each("age"));
  const Results study =
      safe_tables("compare c --models cox,royston-parmar --terms 'bili + number' --horizons 5y --bootstrap 0");
  EXPECT_THAT(numbers(study, "table_one", "median"), testing::Contains(4.54e9));
  EXPECT_EQ(study.at("spline").find("log_knot"), nullptr);
  EXPECT_EQ(study.at("decision_curves").find("flagged"), nullptr);
  const Results deaths = run("km c");
  EXPECT_GE(numbers(study, "baseline", "time").front(), numbers(deaths, "survival", "time").at(10));
}

TEST_F(Reports, EachStepOfACurveHasElevenDeaths) {
  std::string text = "time,event\n";
  for (int patient = 0; patient < 200; ++patient) text += fmt::format("{},1\n", 1 + patient * patient / 300);
  write("p.csv", text);
  const Results safe = safe_tables("km p.csv");
  for (const char* table : {"curves", "survival"}) {
    const std::vector<double>& alive = numbers(safe, table, "estimate");
    EXPECT_GT(alive.size(), 8);
    for (std::size_t i = 0; i < alive.size(); ++i) {
      const double deaths = 200 * ((i == 0 ? 1 : alive[i - 1]) - alive[i]);
      EXPECT_TRUE(deaths == 0 || deaths > 10.5) << table << " " << i;
      EXPECT_TRUE(alive[i] == 0 || 200 * alive[i] > 10.5) << table << " " << i;
    }
  }
}

}  // namespace
}  // namespace prognosa
