#include "prognosa/base/files.h"

#include "support/support.h"

namespace prognosa {
namespace {

using Files = InFolder;

TEST_F(Files, NoneIsWrittenIfOneCannotBe) {
  write("out/kept.txt", "old");
  EXPECT_THROW(write_files({{"out/kept.txt", "new"}, {"out/kept.txt/inside.txt", "new"}}), std::runtime_error);
  EXPECT_EQ(read_file("out/kept.txt"), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator("out"), {}), 1);
}

TEST_F(Files, ReplacingOneKeepsItsPermissions) {
  using std::filesystem::perms;
  write("private.txt", "old");
  std::filesystem::permissions("private.txt", perms::owner_read | perms::owner_write);
  write("private.txt", "new");
  EXPECT_EQ(std::filesystem::status("private.txt").permissions(), perms::owner_read | perms::owner_write);
  EXPECT_EQ(read_file("private.txt"), "new");
}

}  // namespace
}  // namespace prognosa
