#include <set>

#include "prognosa/io/file_reader.h"
#include "prognosa/models/model_file.h"
#include "prognosa/models/registry.h"
#include "support/support.h"

// Files that a release saved must open, whole, in every later one. Add a folder for a new format, and change none.
namespace prognosa {
namespace {

using ReleasedFiles = InFolder;
const std::filesystem::path released = PROGNOSA_SOURCE_DIR "/tests/released/format-1";

TEST_F(ReleasedFiles, EveryFamilysModelGivesTheRisksThatItGave) {
  std::set<std::string_view> seen;
  for (const auto& entry : std::filesystem::directory_iterator(released)) {
    std::filesystem::path file = entry.path();
    if (file.extension() != ".model") continue;
    SCOPED_TRACE(file);
    const SavedModel saved = read_model_file(file);
    seen.insert(find_family(saved.model->traits().family, FamilyUse::loading).name);
    const Results now =
        run(fmt::format("predict '{}' '{}' --at 0,1y --horizons 2y,3y", file.string(), (released / "cohort").string()));
    const Table then = FileReader().read_table(file.replace_extension(".csv"), {}).table;
    for (const char* column : {"risk", "lower", "upper"})
      expect_close(numbers(now, "predictions", column), then.at(column).numbers, 1e-12);
  }
  for (const Family& family : families())
    EXPECT_TRUE(seen.contains(family.name) || family.fit == nullptr) << family.name;
}

TEST_F(ReleasedFiles, AStudyAPublishedModelAListAndTrajectoriesStillOpen) {
  std::filesystem::copy(released, ".", std::filesystem::copy_options::recursive);
  EXPECT_THAT(texts(run("run study.toml"), "models", "model"), ElementsAre("static", "updating"));
  EXPECT_FALSE(is_missing(numbers(run("predict published.toml rotterdam.csv"), "predictions", "risk").front()));
  EXPECT_THAT(texts(run("worklist landmark.model cohort --date 2026-01-01 --max-age 2y --max-lag 2y --threshold 0.001 "
                        "--previous list.json"),
                    "worklist", "status"),
              testing::Contains("continuing"));
  EXPECT_GT(run("trajectories pbcseq --measure albumin --using trajectories.json").at("patients").rows(), 0);
}

TEST_F(ReleasedFiles, OneThatIsCutShortOrLaterIsRefused) {
  std::string text = read_file(released / "cox.model");
  write("short.model", text.substr(0, text.size() / 2));
  EXPECT_THAT(refusal("describe short.model"), HasSubstr("cut short"));
  write("later.model", text.replace(text.find("\"format_version\":1"), 18, "\"format_version\":999"));
  EXPECT_THAT(refusal("describe later.model"), HasSubstr("from a later prognosa"));
}

}  // namespace
}  // namespace prognosa
