#include <boost/random/normal_distribution.hpp>

#include <cmath>

#include "prognosa/base/text.h"
#include "prognosa/cohort/units.h"
#include "prognosa/numeric/matrix.h"
#include "prognosa/numeric/sort.h"
#include "prognosa/report/data_formats.h"
#include "support/support.h"

namespace prognosa {
namespace {

class Check : public InFolder {
 protected:
  /// What `check` says of the example with a column `x`.
  std::string findings_with(const std::function<Cell(double time, bool died, double id)>& cell) {
    write_changed_example("c", [&](Table& patients) {
      Table added("");
      for (std::size_t row = 0; row < patients.rows(); ++row)
        added.add_row(
            {cell(patients.at("time").numbers[row], patients.at("event").numbers[row] == 1, static_cast<double>(row))});
      patients.columns.push_back(added.columns.front());
    });
    return join(texts(run("check c"), "problems", "message"), "\n");
  }
};

TEST_F(Check, DescribesTheCohort) {
  const Results results = run("check pbcseq");
  EXPECT_EQ(results.at("problems").rows(), 0);
  write("c/patients.csv", "patient_id,time,event,sex\nA,10,1,f\nB,20,0,\nC,30,1,m\nD,40,0,m\n");
  write("c/measurements.csv", "patient_id,time,name,value,unit\nA,0,na,130,mM\nA,5,na,150,mM\nB,5,na,135,mM\n");
  const Results small = run("check c");
  EXPECT_EQ(to_csv_text(small.at("measurement_summary")),
            "name,records,patients,share,by_time_0,least,median,greatest,unit\nna,3,2,0.5,0.25,130,135,150,mM\n");
  EXPECT_THAT(numbers(small, "covariates", "known"), ElementsAre(0.75));
  EXPECT_THAT(numbers(small, "summary", "median_follow_up"), ElementsAre(40));
  EXPECT_THAT(numbers(small, "summary", "median_survival"), ElementsAre(30));
}

TEST_F(Check, AColumnThatHoldsTheOutcomeIsFoundAndRefused) {
  for (const auto& cell : std::vector<std::function<Cell(double, bool, double)>>{
           [](double, bool died, double) { return Cell("x", died ? "deceased" : "living"); },
           [](double, bool died, double) { return Cell("x", died ? 2 : 1); },
           [](double, bool died, double id) { return Cell("x", died ? id : missing); },
           [](double time, bool, double) { return Cell("x", std::round(time / 365.25)); },
           [](double time, bool, double) { return Cell("x", -std::log(time)); }}) {
    EXPECT_THAT(findings_with(cell), HasSubstr("so it holds the outcome"));
    for (const char* model : {"cox", "boosted --horizons 5y"})
      EXPECT_THAT(refusal(fmt::format("fit {} c --terms 'age + x'", model)), HasSubstr("column x: "));
  }
  run("fit cox c --terms age");
}

TEST_F(Check, AColumnThatMayHaveBeenRecordedLaterGetsAWarning) {
  EXPECT_THAT(findings_with([](double, bool died, double id) { return Cell("x", died && id < 100 ? 1 : 0); }),
              HasSubstr("only patients who died have a value other than 0"));
  EXPECT_THAT(findings_with([](double time, bool, double id) { return Cell("x", time * (5 + std::fmod(id, 3))); }),
              HasSubstr("Use it only if it was known at the index date"));
  run("fit cox c --terms x");
  EXPECT_EQ(findings_with([](double, bool died, double id) { return Cell("x", std::fmod(id, 10) + (died ? 3 : 0)); }),
            "");
}

TEST_F(Check, FindsTwoUnlabelledUnitsAndDecedentsAlone) {
  EXPECT_THAT(findings_with(
                  [](double, bool, double id) { return Cell("x", (3 + std::fmod(id, 17) / 10) * (id < 30 ? 10 : 1)); }),
              HasSubstr("with 30 in the smaller"));
  run("simulate labs dead --decedents --patients 20 --labs 3");
  EXPECT_THAT(texts(run("check dead"), "problems", "message"), ElementsAre(HasSubstr("everybody died")));
}

TEST_F(Check, NumbersWithTheirUnitsDoNotBecomeLevels) {
  for (const std::string form : {"{} kg", "${}", "{}%"}) {
    const auto cell = [&](double, bool, double id) {
      return Cell("x", fmt::format(fmt::runtime(form), std::fmod(id, 20)));
    };
    EXPECT_THAT(findings_with(cell), HasSubstr("until its unit is taken out"));
    EXPECT_THAT(refusal("fit cox c --terms x"), HasSubstr("row 2, column x"));
  }
}

TEST(UnitMixtures, AreNotFoundInOneSkewedSample) {
  for_random_cases(200, [](Random& random) {
    std::vector<double> values(20 + random.below(500));
    const double spread = uniform(random, 0.05, 2);
    for (double& value : values) value = std::exp(spread * random.draw(boost::random::normal_distribution()));
    EXPECT_FALSE(find_unit_mixture(sorted_known(values)));
  });
}

using Limits = InFolder;

TEST_F(Limits, InputPastThemIsRefused) {
  write("long.csv", "time,event,note\n1,1,a\n2,1," + std::string(1'000'001, 'x') + "\n");
  EXPECT_THAT(refusal("km long.csv"), HasSubstr("row 3: a cell of note is over 1 MB"));
  std::string header = "time,event";
  for (int column = 0; column < 50'000; ++column) header += fmt::format(",c{}", column);
  write("wide.csv", header + "\n");
  EXPECT_THAT(refusal("km wide.csv"), HasSubstr("over 50,000 columns"));
  EXPECT_THAT(refusal("snapshots pbcseq --terms " + std::string(200, '(') + "age" + std::string(200, ')')),
              HasSubstr("100"));
  EXPECT_THAT(refusal("snapshots pbcseq --terms '(.^3)*(.^3)'"), HasSubstr("too many terms"));
  EXPECT_THAT(refusal_of([] { Matrix(2'000'000'000, 100'000); }), HasSubstr("at least 1600000.0 GB"));
}

}  // namespace
}  // namespace prognosa
