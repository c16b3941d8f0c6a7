#include <sys/wait.h>

#include <cstdlib>

#include "prognosa/base/version.h"
#include "prognosa/tasks/task.h"
#include "support/support.h"

namespace prognosa {
namespace {

class Program : public InFolder {
 protected:
  /// Runs the program with an empty environment, and gives its exit status.
  int status(const std::string& arguments, const std::string& before = "") {
    const std::string command =
        fmt::format("{} env -i '{}' >out.txt 2>err.txt {}", before, PROGNOSA_PROGRAM, arguments);
    // NOLINTNEXTLINE(bugprone-command-processor, concurrency-mt-unsafe): the shell is what is being stood in for
    const int raw = std::system(command.c_str());
    out = read_file("out.txt");
    err = read_file("err.txt");
    return WEXITSTATUS(raw);
  }

  std::string out;
  std::string err;
};

TEST_F(Program, PrintsResultsAndWarnsApart) {
  ASSERT_EQ(status("fit cox pbcseq --terms 'age + chol'"), 0);
  EXPECT_THAT(out, HasSubstr("hazard_ratio"));
  EXPECT_THAT(err, HasSubstr("warning: 28 of 312 snapshots are incomplete"));
  ASSERT_EQ(status("check pbcseq --json"), 0);
  EXPECT_THAT(out, testing::StartsWith("{\"summary\":["));
}

TEST_F(Program, BadUsageIsStatus2WithTheNearestName) {
  for (const auto& [arguments, nearest] : {std::pair("fti", "'fit'"), std::pair("fit cxo pbcseq", "'cox'"),
                                           std::pair("fit cox pbcseq --trems age", "'--terms'"),
                                           std::pair("fit cox pbcseq --terms age --ties efrn", "'efron'")}) {
    EXPECT_EQ(status(arguments), 2);
    EXPECT_THAT(err, HasSubstr(std::string("Did you mean ") + nearest));
  }
  EXPECT_EQ(status("fit cox pbcseq --terms age --where sex=male --where trt=placebo"), 2);
  EXPECT_EQ(status("fit cox pbcseq --terms age + sex"), 2);
}

TEST_F(Program, AFailedTaskWritesNothing) {
  EXPECT_EQ(status("fit cox pbcseq --terms nothing -o m.model --out tables"), 2);
  EXPECT_EQ(status("fit cox pbcseq --terms age -o m.model --out pbcseq/patients.csv"), 2);
  EXPECT_EQ(status("fit cox pbcseq --terms age -o ./m.html --report m.html"), 2);
  EXPECT_FALSE(std::filesystem::exists("m.model") || std::filesystem::exists("m.html") ||
               std::filesystem::exists("tables"));
}

TEST_F(Program, AFullDiskOrAnUnwritableFolderLeavesTheOldOutput) {
  ASSERT_EQ(status("fit cox pbcseq --terms age -o m.model"), 0);
  const std::string old = read_file("m.model");
  EXPECT_EQ(status("fit cox pbcseq --terms sex -o m.model", "ulimit -f 2;"), 1);
  EXPECT_THAT(err, HasSubstr("m.model cannot be written: File too large"));
  EXPECT_EQ(status("fit cox pbcseq --terms sex -o m.model --out /proc/tables"), 1);
  EXPECT_THAT(err, HasSubstr("Nothing was saved"));
  EXPECT_EQ(read_file("m.model"), old);
  EXPECT_EQ(status("describe m.model && ! ls -a | grep draft"), 0);
  EXPECT_EQ(status("describe m.model >/dev/full"), 1);
  EXPECT_THAT(err, HasSubstr("the results cannot be written: No space left"));
}

TEST_F(Program, AClosedPipeIsAnError) {
  EXPECT_EQ(status("simulate lung >pipe", "mkfifo pipe; head -c 1 pipe >/dev/null &"), 1);
  EXPECT_THAT(err, HasSubstr("the results cannot be written: Broken pipe"));
}

TEST_F(Program, AKillDuringAWriteLeavesTheOldOutputAndTheNextRunTidiesUp) {
  ASSERT_EQ(status("fit cox pbcseq --terms age -o m.model"), 0);
  const std::string old = read_file("m.model");
  // The report goes to a pipe that nobody reads, so the program waits with its model half saved.
  status(
      "fit cox pbcseq --terms sex -o m.model --report r.html & until ls -a | grep -q draft; do sleep 0.01; done; kill "
      "-9 $!; wait",
      "mkfifo r.html;");
  EXPECT_EQ(read_file("m.model"), old);
  EXPECT_EQ(status("fit cox pbcseq --terms sex -o m.model && ! ls -a | grep draft"), 0);
}

TEST_F(Program, CheckPrintsItsTablesEvenWhenItRefuses) {
  write("bad.csv", "time,event\n-1,1\n");
  EXPECT_EQ(status("check bad.csv"), 2);
  EXPECT_THAT(out, HasSubstr("bad.csv, row 2, column time"));
}

TEST_F(Program, EveryTaskHasHelpWithEveryOption) {
  ASSERT_EQ(status("--version"), 0);
  EXPECT_EQ(out, fmt::format("prognosa {}\n", version));
  for (const Task& task : tasks()) {
    ASSERT_EQ(status(fmt::format("{} --help", task.name)), 0);
    EXPECT_THAT(out, HasSubstr(fmt::format("Examples:\n  prognosa {}", task.name)));
    for (const OptionInfo* option : task.options()) EXPECT_THAT(out, HasSubstr(fmt::format("--{} ", option->name)));
  }
}

}  // namespace
}  // namespace prognosa
