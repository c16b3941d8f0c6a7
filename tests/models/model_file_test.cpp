#include "prognosa/models/model_file.h"

#include <nlohmann/json.hpp>

#include "support/support.h"

namespace prognosa {
namespace {

class ModelFile : public InFolder {
 protected:
  void SetUp() override {
    InFolder::SetUp();
    write_changed_example("c", [](Table& patients) { patients.find("age")->name = "Age in years"; });
    run("fit landmark c --terms 'rcs(`age in years`, 3) + sex + varying(bili)' --at visits --until 2y --stratum-width "
        "6m -o landmark.model");
    run("fit cox c --terms 'cut(bili, c(0, 2, Inf)) + bins(albumin, 3)' --strata sex --max-age 1y -o cox.model");
    run("fit royston-parmar c --terms 'varying(bili) + chol' --knots 1 --missing impute --imputations 2 -o "
        "spline.model");
    run("fit logistic c --terms 'bili + sex' --horizons 2y,4y -o logistic.model");
    run("fit panel c --size 2 --horizons 2y,4y --bootstrap 0 -o panel.model");
    run("recalibrate panel.model c --bootstrap 0 -o local.model");
    run("fit boosted c --terms 'history(bili) + chol + factor(stage)' --at 0,1y --horizons 2y,4y --rounds 5 -o "
        "boosted.model");
    run("fit deephit c --terms 'bili + chol + sex' --layers 3 --intervals 4 --epochs 2 --members 2 -o deephit.model");
    run("fit cox-time c --terms 'bili + sex' --at 0,1y --layers 3,2 --intervals 4 --epochs 2 -o cox-time.model");
  }

  static constexpr std::array files{"landmark.model", "cox.model",     "spline.model",  "logistic.model", "panel.model",
                                    "local.model",    "boosted.model", "deephit.model", "cox-time.model"};
};

TEST_F(ModelFile, ReadsBackToTheSameText) {
  for (const char* file : files) EXPECT_EQ(model_file_text(read_model_file(file)), read_file(file));
}

TEST_F(ModelFile, HoldsNoPatientId) {
  write_changed_example("named", [](Table& patients) {
    Column ids = as_factor(patients.columns[0]);
    for (std::string& id : ids.levels) id.insert(0, "MRN");
    patients.columns[0] = ids;
  });
  run("fit cox named/patients.csv --terms . -o m.model");
  EXPECT_THAT(read_file("m.model"), Not(HasSubstr("MRN")));
}

TEST_F(ModelFile, OtherFilesAreRefusedAndNeverOverwritten) {
  const std::string text = read_file("cox.model");
  write("short.model", text.substr(0, text.size() / 2));
  write("later.model", R"({"format": "prognosa-model", "format_version": 99})");
  EXPECT_THAT(refusal("predict short.model c --horizons 1y"), HasSubstr("cut short"));
  EXPECT_THAT(refusal("predict later.model c --horizons 1y"), HasSubstr("later prognosa"));
  EXPECT_THAT(refusal("predict c/patients.csv c --horizons 1y"), HasSubstr("is not a model"));
  EXPECT_THAT(refusal("fit cox c --terms sex -o c/patients.csv"), HasSubstr("left as it is"));
}

TEST_F(ModelFile, AnyDamagedPartIsReadOrRefused) {
  for_random_cases(600, [&](Random& random) {
    Json json = Json::parse(read_file(files.at(random.below(files.size()))));
    json["model"] = damaged(json["model"], random);
    write("damaged.model", json.dump());
    EXPECT_NO_THROW(refusal("predict damaged.model c --horizons 1y"));
  });
}

}  // namespace
}  // namespace prognosa
