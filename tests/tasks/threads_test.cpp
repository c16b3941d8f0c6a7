#include "prognosa/models/registry.h"
#include "prognosa/report/data_formats.h"
#include "support/support.h"

namespace prognosa {
namespace {

class Threads : public InFolder {
 protected:
  void expect_same(const std::string& command) {
    const auto outputs = [&](int threads) {
      const std::string tables = to_json_text(run(fmt::format("{} --threads {}", command, threads)).tables);
      return tables + (std::filesystem::exists("m.model") ? read_file("m.model") : "");
    };
    EXPECT_TRUE(outputs(1) == outputs(2)) << command;
  }
};

TEST_F(Threads, ChangeNoFamilysFitOrRisks) {
  run("simulate lung c --patients 2500");
  const Settings wanted{{"at", "0:6m:2m"}, {"horizons", "3m"}, {"epochs", "2"},
                        {"rounds", "10"},  {"size", "1"},      {"stack", "cox,logistic"}};
  for (const Family& family : families()) {
    if (family.fit == nullptr) continue;
    std::string command = fmt::format("fit {} c --terms 'albumin + ecog' -o m.model", family.name);
    const Settings own = wanted.only(family.name == "ensemble" ? OptionList{find_option(family.options, "stack"),
                                                                            find_option(family.options, "horizons")}
                                                               : family.options);
    for (const auto& [name, text] : own.values()) command += fmt::format(" --{} {}", name, text);
    expect_same(command);
    expect_same("predict m.model c --horizons 3m --at 0,2m");
  }
}

TEST_F(Threads, ChangeNoOtherTask) {
  expect_same("simulate decline --patients 500");
  run("simulate decline c --patients 2500 --extracted-on 2026-12-31");
  expect_same(
      "fit landmark c --terms 'age + ecog + varying(albumin)' --at 0:6m:3m --missing impute --imputations 3 -o "
      "m.model");
  for (const char* command :
       {"check c", "km c --by sex", "snapshots c --terms 'history(albumin)' --at visits",
        "evaluate m.model c --horizons 6m --bootstrap 24", "predict m.model c --quantiles 0.1 --restricted-mean 6m",
        "explain m.model c --horizons 6m --bootstrap 8", "recalibrate m.model c --horizons 6m --bootstrap 0",
        "trajectories c --measure albumin --worse low",
        "compare c --models cox,logistic --terms age --horizons 6m --folds 3 --bootstrap 8",
        "worklist m.model c --date 2026-12-31", "monitor m.model c"})
    expect_same(command);
}

}  // namespace
}  // namespace prognosa
