#include "support/support.h"

namespace prognosa {
namespace {

class WhatIf : public InFolder {
 protected:
  void SetUp() override {
    InFolder::SetUp();
    run("simulate decline c --patients 500");
    write_patient("now", "70,male", "", "");
  }

  static void write_patient(const std::string& folder, const std::string& covariates, const std::string& measurements,
                            const std::string& events) {
    write(folder + "/patients.csv", "patient_id,age,sex\n1," + covariates + "\n");
    write(folder + "/measurements.csv",
          "patient_id,time,name,value\n1,-1,albumin,4\n1,20,albumin,3.5\n" + measurements);
    write(folder + "/events.csv", "patient_id,time,name,id\n1,3,emergency,0\n" + events);
  }

  const std::string terms = " c --terms 'age + sex + albumin + min(albumin) + count(emergency)' -o m.model";
};

TEST_F(WhatIf, IsTheRiskOfAPatientWithThatRecord) {
  write_patient("then", "75,female", "1,60,albumin,3\n", "1,60,emergency,1\n1,60,emergency,2\n");
  for (const std::string family : {"landmark", "boosted --horizons 90", "deephit --epochs 5"}) {
    run("fit " + family + terms + " --at 0:90:30");
    const Results results =
        run("predict m.model now --at 30,60 --horizons 90 --what-if 'age+=5, sex=female, albumin-=0.5, emergency+=2'");
    expect_close(numbers(results, "what_if", "what_if_risk")[1],
                 numbers(run("predict m.model then --at 60 --horizons 90"), "predictions", "risk")[0], 1e-12);
    EXPECT_EQ(numbers(results, "what_if", "risk"), numbers(results, "predictions", "risk"));
    EXPECT_THAT(texts(results, "what_if", "note"), testing::Each(HasSubstr("not the effect of a treatment")));
  }
}

TEST_F(WhatIf, ChangesWhatAStaticModelLooksAt) {
  run("fit cox" + terms);
  write_patient("then", "70,male", "1,0,albumin,3\n", "");
  const Results results = run("predict m.model now --at 60 --what-if albumin=3");
  expect_close(numbers(results, "what_if", "what_if_risk"),
               numbers(run("predict m.model then --at 60 --horizons 1m:12m:1m"), "predictions", "risk"), 1e-12);
}

TEST_F(WhatIf, SaysWhatItCannotDo) {
  run("fit cox" + terms);
  EXPECT_THAT(refusal("predict m.model now --what-if albumen=3"), HasSubstr("Did you mean 'albumin'"));
  EXPECT_THAT(refusal("predict m.model now --what-if emergency=3"), HasSubstr("emergency+=1"));
  EXPECT_THAT(refusal("predict m.model now --what-if age=3 --quantiles 0.5"), HasSubstr("risks alone"));
  EXPECT_THAT(refusal("predict m.model now --what-if age=old"), HasSubstr("'old'"));
  EXPECT_THAT(texts(run("predict m.model now --what-if albumin=35"), "what_if", "note"),
              testing::Each(HasSubstr("check its unit")));
  run("predict m.model c --what-if ldh=500");
  EXPECT_THAT(said, HasSubstr("changes no risk"));
}

}  // namespace
}  // namespace prognosa
