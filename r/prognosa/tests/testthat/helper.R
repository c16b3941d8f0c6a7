skip_if_not_installed("survival")
suppressMessages(library(survival))

lung <- na.omit(survival::lung[c("time", "status", "age", "sex", "ph.ecog", "wt.loss")])
lung <- lung[lung$ph.ecog < 3, ]
cohort <- simulate("lung", patients = 600)

expect_as_coxph <- function(formula, data, reference = formula) {
  ours <- fit("cox", formula, data)
  theirs <- coxph(reference, data, eps = 1e-11)
  expect_equal(unname(coef(ours)), unname(coef(theirs)), tolerance = 1e-7)
  expect_equal(as.numeric(logLik(ours)), as.numeric(logLik(theirs)), tolerance = 1e-10)
  invisible(ours)
}

expect_refusal <- function(code, pattern) expect_error(code, pattern, class = "prognosa_input_error")

# What a new process prints.
in_new_process <- function(...) {
  script <- tempfile(fileext = ".R")
  writeLines(c("suppressMessages(library(prognosa))", ...), script)
  system2(file.path(R.home("bin"), "Rscript"), script, stdout = TRUE, stderr = TRUE, env = "R_TESTS=")
}
