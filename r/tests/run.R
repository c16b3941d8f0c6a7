# Runs the package's tests, and those beside this file, which need the checkout. An argument picks files by name.
filter <- if (length(commandArgs(TRUE)) > 0) commandArgs(TRUE)[1]
Sys.setenv(TESTTHAT_EDITION = 3)
for (folder in c("r/prognosa/tests/testthat", "r/tests")) {
  if (length(testthat::find_test_scripts(folder, filter)) == 0) next
  testthat::test_dir(folder, filter, reporter = "summary", package = "prognosa", load_package = "installed")
}
