test_that("bad options are refused by name", {
  expect_refusal(fit("cox", ~age, cohort, max_agee = 3), "Did you mean max_age")
  expect_refusal(fit("cox", ~age, cohort, max_age = "soon"), "max_age")
  expect_refusal(fit("cox", ~age, cohort, at = c(0, NA)), "missing value")
  expect_refusal(fit("cox", ~age, cohort, ties = c("efron", "breslow")), "one value")
  expect_refusal(fit("cox", ~age, cohort, covariance = "yes"), "TRUE or FALSE")
  expect_refusal(fit("cox", ~age, cohort, weights = age), "weight_column")
  expect_refusal(fit("cox", ~age), "'data' is missing")
  expect_refusal(simulate("lung", 500), "nsim")
})

test_that("warnings and notes are conditions, and a handler may leave the task", {
  gappy <- transform(cohort$patients, age = replace(age, 1:3, NA))
  expect_warning(fit("cox", ~age, gappy), "3", class = "prognosa_warning")
  expect_identical(tryCatch(fit("cox", ~age, gappy), warning = function(warning) "left"), "left")
  expect_message(fit("cox", ~age, gappy, missing = "impute"), "imputed", class = "prognosa_message")
})

test_that("check gives the problems of a cohort that cannot be used", {
  broken <- transform(cohort$patients, time = replace(time, 4, -1))
  expect_warning(checked <- check(broken), class = "prognosa_warning")
  expect_equal(checked$problems[c("severity", "row")], data.frame(severity = "error", row = 4))
})

test_that("progress shows, an interrupt stops the task, and the session goes on", {
  printed <- in_new_process(
    "options(prognosa.progress = TRUE)",
    "cohort <- simulate('flat', patients = 20000)",
    "trace('show_progress', exit = quote(tools::pskill(Sys.getpid(), tools::SIGINT)), where = asNamespace('prognosa'))",
    "endless <- function() fit('cox', ~., cohort, r2_bootstrap = 100000)",
    "writeLines(tryCatch({ endless(); 'finished' }, interrupt = function(interrupt) 'interrupted'))",
    "writeLines(format(check(cohort)$summary$patients))"
  )
  expect_match(printed, "Resampling: [0-9]+ of 100000", all = FALSE)
  expect_match(printed, "interrupted", all = FALSE)
  expect_contains(printed, "20000")
})
