root <- normalizePath("../..")

command_line <- function(...) {
  jsonlite::fromJSON(system2("prognosa", shQuote(c(..., "--json")), stdout = TRUE, stderr = FALSE))
}

test_that("the generated files are as `r/dev declarations` would write them", {
  fresh <- withr::local_tempdir()
  expect_equal(system2("Rscript", shQuote(c(file.path(root, "r/generator/generate.R"), fresh))), 0)
  package <- file.path(root, "r/prognosa")
  for (file in list.files(fresh, recursive = TRUE)) {
    expect_identical(readLines(file.path(package, file)), readLines(file.path(fresh, file)), info = file)
  }
  expect_setequal(list.files(file.path(package, "man"), "^task-"), list.files(file.path(fresh, "man")))
})

test_that("the tutorial runs", {
  lines <- readLines(file.path(root, "docs/r.md"))
  fences <- grep("^```", lines)
  starts <- which(lines == "```r")
  code <- unlist(lapply(starts, function(start) lines[(start + 1):(min(fences[fences > start]) - 1)]))
  withr::local_dir(withr::local_tempdir())
  writeLines(code, "tutorial.R")
  output <- system2("Rscript", "tutorial.R", stdout = TRUE, stderr = TRUE)
  expect_null(attr(output, "status"), info = paste(output, collapse = "\n"))
  expect_match(output, "with_labs", all = FALSE)
})

test_that("one model file gives the same risks in R and on the command line", {
  withr::local_dir(withr::local_tempdir())
  folder <- file.path(root, "examples/pbcseq")
  cohort <- lapply(c(patients = "patients.csv", measurements = "measurements.csv"), function(file) {
    read.csv(file.path(folder, file), na.strings = "")
  })
  terms <- "age + sex + varying(log(bili)) + albumin"
  command_line("fit", "landmark", folder, "--terms", terms, "--at", "0:4y:1y", "-o", "theirs.model")
  write_model(fit("landmark", cohort, terms = terms, at = "0:4y:1y"), "ours.model")

  for (file in c("theirs.model", "ours.model")) {
    theirs <- command_line("predict", file, folder, "--horizons", "1y,2y", "--at", "0,2y")$predictions
    ours <- suppressWarnings(predict(read_model(file), cohort, horizons = c("1y", "2y"), at = c(0, 730.5)))
    expect_gt(sum(!is.na(ours$risk)), 1000)
    expect_identical(as.character(ours$patient_id), theirs$patient_id)
    expect_identical(ours$risk, theirs$risk)
  }
})
