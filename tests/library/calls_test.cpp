#include <thread>

#include "prognosa/prognosa.h"
#include "support/support.h"

namespace prognosa {
namespace {

using Calls = InFolder;

api::Tables simulated(const std::string& name) {
  api::Tables tables;
  for (const Table& table : api::run({"simulate", {name}, {{"patients", "600"}}}).tables) {
    if (table.name != "truth") tables[table.name] = api::frame_of(table);
  }
  return tables;
}

TEST_F(Calls, TablesAndModelsInMemoryActAsFilesDo) {
  run("simulate lung c --patients 600");
  run("fit landmark c --terms 'age + sex + varying(albumin)' --at 0:6m:2m -o m.model");
  const api::Tables tables = simulated("lung");
  const api::Answer fit = api::run({"fit",
                                    {"landmark", "held"},
                                    {{"terms", "age + sex + varying(albumin)"}, {"at", "0:6m:2m"}},
                                    {{"held", tables}}});
  EXPECT_EQ(fit.models.at("model"), read_file("m.model"));
  const api::Answer risks =
      api::run({"predict", {"model", "held"}, {{"horizons", "3m"}}, {{"held", tables}}, fit.models});
  expect_close(risks.at("predictions").at("risk").numbers,
               numbers(run("predict m.model c --horizons 3m"), "predictions", "risk"), 0);
}

TEST_F(Calls, ADeclaredFactorKeepsItsLevelsAndTheirOrder) {
  Table patients = api::run({"simulate", {"flat"}, {{"patients", "90"}}}).at("patients");
  Column stage = text_column("stage", {}, {"3", "unused", "1", "2"});
  for (Row row = 0; row < 90; ++row) stage.codes.push_back(std::array{2, 3, 0}.at(row % 3));
  stage.is_factor = true;
  patients.columns.push_back(stage);
  const api::Answer fit =
      api::run({"fit", {"cox", "held"}, {{"terms", "stage"}}, {{"held", {{"patients", api::frame_of(patients)}}}}});
  EXPECT_THAT(texts(fit.at("coefficients").at("term")), ElementsAre("stage=1", "stage=2"));
}

TEST_F(Calls, TheListenerIsServedOnTheCallingThread) {
  const std::thread::id caller = std::this_thread::get_id();
  std::string heard;
  const auto hear = [&](const std::string& message) {
    heard += std::this_thread::get_id() == caller ? message : "elsewhere";
  };
  api::run({"fit", {"cox", "pbcseq"}, {{"terms", "chol"}}}, {.warning = hear});
  EXPECT_THAT(heard, HasSubstr("`missing` can keep them"));
}

TEST_F(Calls, AStoppedTaskWritesNothing) {
  const api::Call endless{"fit",
                          {"deepsurv", "pbcseq"},
                          {{"terms", "age"}, {"epochs", "100000"}, {"patience", "0"}, {"output", "m.model"}}};
  EXPECT_THROW(api::run(endless, {.should_stop = [] { return true; }}), Interrupted);
  EXPECT_THROW(api::run(endless, {.should_stop = []() -> bool { throw std::logic_error("the host's own"); }}),
               std::logic_error);
  EXPECT_FALSE(std::filesystem::exists("m.model"));
}

TEST_F(Calls, CovariancesHoldTheSquaredErrors) {
  for (const char* model : {"cox", "royston-parmar", "landmark --at 0,1y --periods 3y", "logistic --horizons 2y,4y"}) {
    const Results fit = run(fmt::format("fit {} pbcseq --terms 'age + sex + log(bili)' --covariance", model));
    const Table& table = fit.at("covariance");
    std::vector<double> errors;
    for (Row row = 0; row < table.rows(); ++row) {
      if (table.at("term").text_at(row) == table.at("versus").text_at(row))
        errors.push_back(std::sqrt(table.at("covariance").numbers[row]));
    }
    expect_close(errors, numbers(fit, "coefficients", "se"));
  }
}

}  // namespace
}  // namespace prognosa
