#include "support/support.h"

namespace prognosa {
namespace {

const std::string fixtures = PROGNOSA_SOURCE_DIR "/tests/reference/formats/";

class Formats : public InFolder, public testing::WithParamInterface<std::string> {};

TEST_P(Formats, KeepIdsDatesLabelsAndMissingValues) {
  const auto row_of = [&](const std::string& id) {
    const Results results = run(fmt::format("snapshots '{}{}' --id-column id --terms 'albumin + town' --where id={}",
                                            fixtures, GetParam(), id));
    std::vector<std::string> cells;
    for (const char* column : {"time", "event", "albumin", "town"})
      cells.push_back(texts(results, "snapshots", column).at(0));
    return cells;
  };
  EXPECT_THAT(row_of("007"), ElementsAre("2", "1", "3.1", "Köln"));
  EXPECT_THAT(row_of("7"), ElementsAre("10", "0", "", "Bonn"));
  EXPECT_THAT(row_of("x"), ElementsAre("2", "0", "4", "Köln"));
  EXPECT_EQ(run(fmt::format("snapshots '{}{}' --id-column id --terms .", fixtures, GetParam()))
                .at("snapshots")
                .columns.size(),
            GetParam() == "cohort.xlsx" ? 7 : 6);
}

TEST_P(Formats, CutShortAreRefusedByName) {
  const std::string bytes = read_file(fixtures + GetParam());
  for (const std::size_t size : {std::size_t{0}, std::size_t{30}, bytes.size() / 4}) {
    write(GetParam(), bytes.substr(0, size));
    EXPECT_THAT(refusal("km " + GetParam() + " --id-column id"), HasSubstr(GetParam()));
  }
}

INSTANTIATE_TEST_SUITE_P(Each, Formats,
                         testing::Values("patients.parquet", "patients.arrow", "patients.dta", "patients.sav",
                                         "patients.xpt", "cohort.xlsx"));

using TextFiles = InFolder;

TEST_F(TextFiles, OtherEncodingsAreReadOnlyWhenNamed) {
  const std::string latin = "time,event,town\n1,1,K\xF6ln\n";
  write("latin.csv", latin);
  std::string wide = "\xFF\xFE";
  for (const char c : latin) wide.append({c, '\0'});
  write("wide.txt", wide);
  for (const auto& [file, encoding] : {std::pair{"latin.csv", "windows-1252"}, std::pair{"wide.txt", "utf-16"}}) {
    EXPECT_THAT(refusal(fmt::format("km {}", file)), HasSubstr("--encoding"));
    EXPECT_THAT(texts(run(fmt::format("snapshots {} --terms town --encoding {}", file, encoding)), "snapshots", "town"),
                ElementsAre("Köln"));
  }
  EXPECT_THAT(refusal("km latin.csv --encoding klingon"), HasSubstr("'klingon' is not known"));
}

TEST_F(TextFiles, GzipIsReadWholeOrRefused) {
  const std::string bytes = read_file(fixtures + "patients.csv.gz");
  write("c/Patients.CSV.gz", bytes);
  EXPECT_THAT(numbers(run("snapshots c --id-column id --terms 1"), "snapshots", "time"), ElementsAre(2, 10, 2));
  write("c/Patients.CSV.gz", bytes.substr(0, bytes.size() - 12));
  EXPECT_THAT(refusal("km c --id-column id"), HasSubstr("cannot be read"));
}

}  // namespace
}  // namespace prognosa
