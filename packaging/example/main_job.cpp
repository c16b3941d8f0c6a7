// Simulates a cohort, fits a landmark model, predicts, and prints the model's AUC on the test patients.
#include <prognosa/prognosa.h>

#include <iomanip>
#include <iostream>

namespace api = prognosa::api;

int main() try {
  const api::Answer simulated = api::run({.task = "simulate", .arguments = {"lung"}});
  const api::Tables cohort{{"patients", api::frame_of(simulated.at("patients"))},
                           {"measurements", api::frame_of(simulated.at("measurements"))}};

  const api::Answer fitted = api::run({.task = "fit",
                                       .arguments = {"landmark", "cohort"},
                                       .options = {{"where", "split=train"}, {"terms", "age + varying(albumin)"}},
                                       .tables = {{"cohort", cohort}}});

  api::Call call{.task = "predict",
                 .arguments = {"model", "cohort"},
                 .options = {{"where", "split=test"}, {"at", "3m"}, {"horizons", "6m"}},
                 .tables = {{"cohort", cohort}},
                 .models = fitted.models};
  std::cerr << api::as_text(api::run(call), 3);

  call.task = "evaluate";
  call.options["metrics"] = "auc";
  std::cout << std::fixed << std::setprecision(12) << api::run(call).at("metrics").at("estimate").numbers.front()
            << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
