#include "prognosa/tasks/demo.h"

#include <boost/scope/scope_exit.hpp>

#include <cstdlib>
#include <filesystem>

#include "prognosa/base/embedded.h"
#include "prognosa/tasks/study_file.h"
#include "prognosa/tasks/task_list.h"

namespace prognosa {
namespace fs = std::filesystem;
namespace {

const unsigned char study[] = {
#embed "examples/all-families.toml"
};
const unsigned char patients[] = {
#embed "examples/pbcseq/patients.csv"
};
const unsigned char measurements[] = {
#embed "examples/pbcseq/measurements.csv"
};
const unsigned char credit[] = {
#embed "examples/pbcseq/README.md"
};
const unsigned char licence[] = {
#embed "examples/LICENSE-LGPL"
};

/// Writes the study and its cohort. A copy that the user has since changed is not overwritten.
void unpack(const fs::path& folder) {
  const std::vector<OutputFile> files{{folder / "study.toml", std::string(as_text(study))},
                                      {folder / "pbcseq/patients.csv", std::string(as_text(patients))},
                                      {folder / "pbcseq/measurements.csv", std::string(as_text(measurements))},
                                      {folder / "pbcseq/README.md", std::string(as_text(credit))},
                                      {folder / "LICENSE-LGPL", std::string(as_text(licence))}};
  for (const OutputFile& file : files) {
    if (!fs::exists(file.path) || read_file(file.path) == file.content) continue;
    refuse(
        "{} is not the demo's own copy, so it is left as it is. Run it with 'prognosa run {}', or name another folder.",
        file.path.string(), files.front().path.string());
  }
  write_files(files);
}

Results demo(const Request& request, const Context& context) {
  const fs::path folder = request.arguments.empty() ? "prognosa-demo" : request.arguments[0];
  unpack(folder);
  Results results = run_study_file((folder / "study.toml").string(), request, context);

  results.remarks.push_back(fmt::format("Cohort: {} is an example of the input, and {} of a study.",
                                        (folder / "pbcseq").string(), (folder / "study.toml").string()));
  return results;
}

}  // namespace

std::string demo_model(const Reader& reader) {
  std::string name = (fs::temp_directory_path() / "prognosa-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), "the demo has no temporary folder");
  const fs::path folder = name;
  const boost::scope::scope_exit clean_up([&] { fs::remove_all(folder); });
  unpack(folder);
  const std::string cohort = (folder / "pbcseq").string();
  const std::string model = (folder / "demo.model").string();
  run_task(find_task("fit"), {{"landmark", cohort},
                              {{"terms", "age + log(bili) + albumin + log(protime) + edema"},
                               {"at", "0:6y:6m"},
                               {"where", "trt=placebo"},
                               {"output", model}},
                              reader});
  run_task(find_task("evaluate"), {{model, cohort},
                                   {{"horizons", "2y"},
                                    {"at", "1y"},
                                    {"metrics", "auc,oe_ratio"},
                                    {"where", "trt=penicillamine"},
                                    {"record", "true"}},
                                   reader});
  return read_file(model);
}

Task demo_task() {
  return {.name = "demo",
          .arguments = "[FOLDER]",
          .summary = "Run a whole study on a bundled real cohort, and write its report",
          .details =
              "It compares every family, and their ensemble, by cross-validation on patients with primary biliary "
              "cholangitis. "
              "The cohort, study file, report and results go in FOLDER, by default prognosa-demo.",
          .examples = {"demo"},
          .highlights = {"cohort", "ranking"},
          .run = demo};
}

}  // namespace prognosa
