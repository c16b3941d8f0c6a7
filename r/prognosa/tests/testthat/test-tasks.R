train <- c(split = "train")
test <- c(split = "test")
static <- fit("cox", ~ age + albumin, cohort, where = train)
dynamic <- fit("landmark", ~ age + varying(albumin), cohort, where = train, at = "0:12m:3m")

# The text on the page of a plot.
drawn <- function(...) {
  file <- tempfile()
  grDevices::pdf(file, compress = FALSE, useKerning = FALSE)
  tryCatch(plot(...), finally = grDevices::dev.off())
  sub(".*Tm [(](.*)[)] Tj$", "\\1", grep("Tj$", readLines(file), value = TRUE, useBytes = TRUE))
}

test_that("km gives survfit's curves", {
  curves <- km(Surv(time, status) ~ sex, lung, times = c(100, 400))
  reference <- summary(survfit(Surv(time, status) ~ sex, lung), times = c(100, 400))
  expect_equal(curves$survival[c("estimate", "lower")], data.frame(estimate = reference$surv, lower = reference$lower))
  expect_equal(curves$tests$statistic, survdiff(Surv(time, status) ~ sex, lung)$chisq)
  expect_contains(drawn(curves, main = "By sex"), c("By sex", "Survival"))
})

test_that("evaluate takes models and predictions, under their names", {
  risks <- predict(static, cohort, where = test, horizons = 180)
  scores <- evaluate(list(static, mine = dynamic, risks), cohort,
    where = test, horizons = 180, at = 0, metrics = "c_harrell", bootstrap = 0
  )
  expect_identical(scores$metrics$model, c("static", "mine", "risks"))
  expected <- concordance(Surv(time, event) ~ risk, merge(cohort$patients, risks), reverse = TRUE, ymax = 180)
  expect_equal(scores$metrics$estimate[c(1, 3)], rep(expected$concordance, 2))
  expect_contains(drawn(scores), c("static", "mine", "c_harrell"))
})

test_that("a recorded validation comes back in the model", {
  scores <- evaluate(static, cohort, where = test, horizons = 180, metrics = "auc", record = TRUE)
  expect_identical(describe_model(scores$models$static)$validations$estimate, scores$metrics$estimate)
})

test_that("models are drawn, explained, recalibrated and followed", {
  expect_contains(drawn(dynamic), "albumin")
  expect_contains(drawn(static), c("age", "albumin"))
  explained <- explain(static, cohort, where = test, horizons = 180)
  expect_identical(explained$permutation_importance$term[1], "albumin")
  local <- recalibrate(static, cohort, where = test, horizons = 180, bootstrap = 0)
  expect_equal(order(predict(local, cohort, horizons = 180)$risk), order(predict(static, cohort, horizons = 180)$risk))
  courses <- suppressWarnings(trajectories(cohort, model = dynamic, horizons = 30))
  expect_contains(drawn(courses), c("predictable", "Days to death"))
})

test_that("predict gives each table that is asked for", {
  both <- predict(static, cohort, horizons = 90, quantiles = 0.5)
  expect_named(both, c("predictions", "quantiles"))
  changed <- predict(static, cohort, horizons = 90, what_if = list(albumin = 2.5, age = 70))$what_if
  expect_length(unique(changed$what_if_risk), 1)
})

test_that("a cohort in memory and its files give the same", {
  folder <- tempfile()
  simulate("lung", patients = 600, folder = folder)
  expect_identical(coef(fit("cox", ~ age + albumin, folder, where = train)), coef(static))
  expect_identical(check(folder)$covariates, check(cohort)$covariates)
})

test_that("the generics still serve other packages", {
  expect_identical(list(fit, explain, evaluate), list(generics::fit, generics::explain, generics::evaluate))
  expect_identical(list(predict, simulate), list(stats::predict, stats::simulate))
  expect_length(grep("masked", in_new_process("detach('package:prognosa')", "library(prognosa)")), 0)
})
