#include "support/support.h"

namespace prognosa {
namespace {

class DateColumns : public InFolder {
 protected:
  static void write_patients(const std::string& rows) {
    write("c/patients.csv", "patient_id,index_date,death_date,last_date\n" + rows);
  }
  std::vector<double> column(const std::string& name, const std::string& options = "") {
    return numbers(run("snapshots c --terms 1 " + options), "snapshots", name);
  }
};

TEST_F(DateColumns, DaysOverTwelveOrAnOptionSettleTheOrder) {
  write_patients("a,01/02/2020,,01/03/2020\n");
  EXPECT_THAT(refusal("km c"), testing::AllOf(HasSubstr("row 2, column index_date"), HasSubstr("--date-order")));
  EXPECT_THAT(column("time", "--date-order dmy"), ElementsAre(29));
  write_patients("a,01/02/2020,,01/03/2020\nb,01/13/2020,01/14/2020,01/14/2020\n");
  EXPECT_THAT(column("time"), ElementsAre(1, 1));
  write_patients("a,01/13/2020,,01/14/2020\nb,13/01/2020,,02/15/2020\n");
  EXPECT_THAT(refusal("km c"), HasSubstr("'13/01/2020' is against the order"));
}

TEST_F(DateColumns, APlaceholderIsRefusedUnlessListed) {
  write_patients("a,2202-01-01,9999-12-31 00:00:00,2202-01-11\n");
  EXPECT_THAT(refusal("km c"), HasSubstr("--missing-codes"));
  EXPECT_THAT(column("event", "--missing-codes 31/12/9999"), ElementsAre(0));
}

TEST_F(DateColumns, EverybodyIsFollowedToWhereDeathsAreComplete) {
  write_patients(
      "a,2020-01-01,2020-01-21,2020-01-05\nb,2020-01-01,,2020-01-05\nc,2020-01-01,2020-03-01,2020-03-01\nd,2020-02-01,,"
      "2020-02-05\n");
  EXPECT_THAT(column("time"), ElementsAre(20, 4, 60, 4));
  EXPECT_THAT(said, HasSubstr("1 death is after the last contact"));
  EXPECT_THAT(column("time", "--deaths-complete-to 2020-01-31"), ElementsAre(20, 30, 30));
  EXPECT_THAT(column("event", "--deaths-complete-to 2020-01-31"), ElementsAre(1, 0, 0));
}

TEST_F(DateColumns, ContradictionsAreRefusedByPatient) {
  write_patients("a,2020-01-05,2020-01-01,2020-01-05\n");
  EXPECT_THAT(refusal("km c"), HasSubstr("patient a"));
  write("c/patients.csv", "patient_id,index_date,death_date,last_date,event\na,2020-01-01,,2020-01-05,dead\n");
  EXPECT_THAT(refusal("km c"), HasSubstr("patient a has died, but has no death_date"));
}

TEST_F(DateColumns, RecordsCountFromEachPatientsIndexDate) {
  write_patients("a,2020-01-01,,2021-01-01\nb,2020-01-11,,2021-01-01\n");
  write("c/measurements.csv", "patient_id,date,bili\na,2020-01-06,1\nb,2020-01-06,-99\nb,2020-01-04,2\n");
  write("c/events.csv", "patient_id,date,name\na,2020-01-02 09:00,fall\na,2020-01-02 17:00,fall\n");
  const Results results = run("snapshots c --at 10 --terms 'since(bili) + count(fall)' --missing-codes -99");
  EXPECT_THAT(numbers(results, "snapshots", "since(bili)"), ElementsAre(5, 17));
  EXPECT_THAT(numbers(results, "snapshots", "count(fall)"), ElementsAre(2, 0));
  run("fit cox pbcseq --terms bili --at 0,1y -o m.model");
  EXPECT_THAT(numbers(run("predict m.model c --at 2020-02-01 --horizons 1y --missing-codes -99"), "predictions", "at"),
              ElementsAre(31, 21));
  EXPECT_THAT(refusal("predict m.model pbcseq --at 2020-02-01 --horizons 1y"), HasSubstr("index_date"));
}

}  // namespace
}  // namespace prognosa
