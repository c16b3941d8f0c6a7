#include "prognosa/io/file_reader.h"
#include "prognosa/tasks/loading.h"
#include "prognosa/trajectories/care_outcomes.h"
#include "prognosa/trajectories/pooled_odds.h"
#include "support/support.h"

namespace prognosa {
namespace {

class Care : public InFolder {
 protected:
  /// Patients 1 to 6 die on day 100.
  static std::vector<CareOutcome> outcomes(const std::string& events, const Settings& settings) {
    write("c/patients.csv", "patient_id,time,event\n1,100,1\n2,100,1\n3,100,1\n4,100,1\n5,100,1\n6,100,1\n");
    write("c/events.csv", "patient_id,time,name\n" + events);
    const Cohort cohort = load_cohort(FileReader(), "c", {}, Need::outcomes, {});
    return read_care_outcomes(cohort, all_rows(cohort.size()), settings, {});
  }
};

TEST_F(Care, WindowsHoldBothEndsAndNoRecordsIsUnknown) {
  const auto found = outcomes("1,70,icu\n2,69,icu\n3,100,icu\n3,86,chemo\n4,85,chemo\n4,1,hospice\n5,3,clinic\n",
                              {{"outcomes", "icu_30d,chemo_14d,hospice"}});
  expect_close(found[0].values, std::vector{1.0, 0.0, 1.0, 0.0, 0.0, missing});
  expect_close(found[1].values, std::vector{0.0, 0.0, 1.0, 0.0, 0.0, missing});
  expect_close(found[2].values, std::vector{0.0, 0.0, 0.0, 1.0, 0.0, missing});
}

TEST_F(Care, ADeathIsInHospitalIfTheLastStayReachesIt) {
  const std::string stays =
      "1,90,admission\n"
      "2,90,admission\n2,100,discharge\n"
      "3,90,admission\n3,99,discharge\n"
      "4,80,admission\n4,90,discharge\n4,90,admission\n"
      "5,90,admission\n5,90,discharge\n";
  expect_close(outcomes(stays, {{"outcomes", "inpatient_death"}, {"outcomes-known", "TRUE"}})[0].values,
               std::vector{1.0, 1.0, 0.0, 1.0, 0.0, 0.0});
  EXPECT_THAT(refusal_of([&] { outcomes(stays, {{"outcomes", "inpatient_death"}}); }), HasSubstr("--outcomes-known"));
  EXPECT_THAT(refusal_of([&] { outcomes(stays, {{"outcomes", "icu_30d"}}); }), HasSubstr("'icu_30d'"));
}

TEST(PooledOdds, ALevelWithNoCasesIsAsGoodAsAbsent) {
  // Level 0 is a table of 30:10 against 20:40, whose odds ratio is 6. Level 1 has no cases.
  Design design{.variables = {{}}, .columns = {{.parts = {{0, 1}}}}};
  std::vector<double> exposed;
  BinaryOutcomes target;
  for (const auto& [level, is_exposed, is_case, count] :
       std::vector<std::array<int, 4>>{{0, 1, 1, 30}, {0, 1, 0, 10}, {0, 0, 1, 20}, {0, 0, 0, 40}, {1, 1, 0, 9}}) {
    design.rows += static_cast<std::size_t>(count);
    design.variables[0].codes.resize(design.rows, level);
    exposed.resize(design.rows, is_exposed);
    target.happened.resize(design.rows, static_cast<std::uint8_t>(is_case));
  }
  target.weight.resize(design.rows, 1);
  Matrix leading(design.rows, 1);
  for (std::size_t row = 0; row < design.rows; ++row) leading(row, 0) = exposed[row];
  const PooledOdds fit = fit_pooled_odds(leading, std::span(&design, 1), std::span(&target, 1)).front();
  expect_close(std::exp(fit.estimates.coefficient(1).estimate), 6, 1e-7);
  expect_close(fit.estimates.coefficient(1).variance, 1 / 30.0 + 1 / 10.0 + 1 / 20.0 + 1 / 40.0, 1e-7);
  EXPECT_EQ(fit.patients, 100);
}

}  // namespace
}  // namespace prognosa
