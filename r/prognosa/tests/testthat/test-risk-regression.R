skip_if_not_installed("riskRegression")
data <- transform(lung, event = status - 1)
model <- fit("cox", Surv(time, event) ~ age + sex, data)
reference <- coxph(Surv(time, event) ~ age + sex, data, x = TRUE, eps = 1e-11)
risks_of <- riskRegression::predictRisk

test_that("there is a row for each row and a column for each time, whatever the ids and outcome", {
  times <- c(300, 0, 100, 300)
  rows <- data[c(9, 2, 2, 30), ]
  expected <- unname(risks_of(reference, rows, times))
  expect_equal(risks_of(model, rows, times), expected, tolerance = 1e-7)
  awkward <- transform(rows, patient_id = c("b", "a", "a", NA), time = -1, event = "moved", death_date = "never")
  expect_equal(risks_of(model, awkward, times), expected, tolerance = 1e-7)
  dead <- transform(rows, time = 1, event = 1)
  expect_identical(risks_of(model, dead, 100, at = 50), risks_of(model, rows, 100, at = 50))
  rows$age[1] <- NA
  expect_match(capture_warnings(risks <- risks_of(model, rows, 100)), "missing", all = FALSE)
  expect_identical(is.na(risks), cbind(c(TRUE, FALSE, FALSE, FALSE)))
})

test_that("records follow their patients", {
  landmark <- fit("landmark", ~ age + albumin, cohort, at = c(0, 90))
  expected <- predict(landmark, cohort, horizons = 180, at = 0)$risk
  backwards <- list(patients = cohort$patients[600:1, ], measurements = cohort$measurements)
  expect_identical(risks_of(landmark, backwards, 180), cbind(rev(expected)))
})

test_that("Score judges our model as it does coxph, also when it refits them", {
  for (split in c("none", "cv5")) {
    scores <- riskRegression::Score(list(ours = model, theirs = reference), Surv(time, event) ~ 1, data,
      times = c(200, 400), split.method = split, B = 1, seed = 3, se.fit = FALSE, progress.bar = NULL
    )
    brier <- as.data.frame(scores$Brier$score)
    expect_equal(brier$Brier[brier$model == "ours"], brier$Brier[brier$model == "theirs"], tolerance = 1e-7)
  }
})

test_that("a model of a column gives a vector", {
  ours <- fit("logistic", ~age, data[c("age", "event")], outcome = "event")
  expect_equal(risks_of(ours, data), unname(fitted(glm(event ~ age, binomial, data))), tolerance = 1e-7)
})
