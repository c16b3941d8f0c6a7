test_that("the outcome is read as Surv reads it", {
  expect_as_coxph(Surv(time, status) ~ age + sex, lung)
  expect_as_coxph(survival::Surv(time, status == 2) ~ age + sex, lung)
  expect_as_coxph(Surv(event = status - 1, time = time / 2) ~ age, lung)
  expect_as_coxph(Surv(lung$time, lung$status) ~ age, lung)
  dead <- 2
  expect_as_coxph(Surv(time, status == dead) ~ age, lung)
  expect_as_coxph(y ~ age, within(lung["age"], y <- Surv(lung$time, lung$status)))
})

test_that("three arguments are late entry, which may be a term too", {
  late <- transform(lung, entry = floor(time * (age %% 7) / 10))
  late$copy <- late$entry
  expect_as_coxph(Surv(entry, time, status) ~ age + sex, late)
  expect_as_coxph(Surv(entry, time, status) ~ entry + sex, late, Surv(entry, time, status) ~ copy + sex)
})

test_that("terms are those of R", {
  expect_as_coxph(Surv(time, status) ~ age + survival::strata(sex), lung, Surv(time, status) ~ age + strata(sex))
  expect_as_coxph(Surv(time, status) ~ log(age) * sex + factor(ph.ecog) + I(wt.loss > 10L), lung)
  just_under <- 70 - 1e-14
  expect_as_coxph(eval(bquote(Surv(time, status) ~ I(age > .(just_under)))), lung)
  odd <- stats::setNames(lung, c("days alive", "vital status", "age (years)", names(lung)[-(1:3)]))
  model <- expect_as_coxph(Surv(`days alive`, `vital status`) ~ `age (years)` + sex:log(`age (years)`), odd)
  expect_named(coef(model), c("age (years)", "sex:log(age (years))"))
})

test_that("the dot leaves out the outcome's columns", {
  model <- expect_as_coxph(Surv(time / 2, status == 2) ~ ., lung)
  expect_named(coef(model), c("age", "sex", "ph.ecog", "wt.loss"))
  expect_named(coef(fit("cox", Surv(time, status) ~ . - sex - time, lung)), c("age", "ph.ecog", "wt.loss"))
})

test_that("a formula may be long", {
  wide <- simulate("flat", patients = 20, covariates = 3000)$patients
  terms <- setdiff(names(wide), c("patient_id", "time", "event"))
  expect_identical(snapshots(reformulate(terms), wide)[terms], wide[terms])
})

test_that("a formula, one side of it and terms give one model", {
  model <- fit("cox", cohort, terms = "age + mean(albumin, 3m)", at = 60)
  expect_identical(coef(fit("cox", ~ age + mean(albumin, "3m"), cohort, at = 60)), coef(model))
  expect_identical(coef(fit("cox", cohort, Surv(time, event) ~ age + mean(albumin, "3m"), at = 60)), coef(model))
  expect_identical(coef(fit("cox", data = cohort, terms = c("age", "mean(albumin, 3m)"), at = 60)), coef(model))
})

test_that("a formula names the columns of a file", {
  file <- tempfile(fileext = ".csv")
  write.csv(lung, file, row.names = FALSE)
  expect_equal(coef(fit("cox", Surv(time, status == 2) ~ age, file)), coef(coxph(Surv(time, status) ~ age, lung)))
  expect_refusal(fit("cox", Surv(time / 2, status == 2) ~ age, file), "with a path")
})

test_that("what has no one reading is refused", {
  expect_refusal(fit("cox", Surv(time, ph.ecog) ~ age, lung), "which value is death")
  expect_refusal(fit("cox", Surv(time, factor(status)) ~ age, lung), "which value is death")
  expect_refusal(fit("cox", Surv(time) ~ age, lung), "write the outcome")
  expect_refusal(fit("cox", Surv(time, status, type = "left") ~ age, lung), "write the outcome")
  expect_refusal(fit("cox", Surv(time, died) ~ age, lung), "died")
  expect_refusal(fit("cox", Surv(time, status == 2) ~ age + status, lung), "is the outcome")
  expect_refusal(fit("cox", Surv(time / 2, status) ~ log(time), lung), "is the outcome")
  expect_refusal(fit("cox", Surv(time, status) ~ age + strata(sex, ph.ecog), lung), "one column")
  expect_refusal(fit("cox", Surv(time, status) ~ age + offset(sex), lung), "offset")
  expect_refusal(fit("cox", Surv(time, status) ~ age, lung, terms = "sex"), "so does")
  expect_refusal(fit("cox", status ~ age, lung), "left side")
})

test_that("a model reads a new cohort's outcome as it read its own", {
  model <- fit("cox", Surv(time, status) ~ age + sex, lung[1:100, ])
  test <- lung[-(1:100), ]
  deaths <- function(...) evaluate(model, ..., horizons = 300, metrics = "auc", bootstrap = 0)$metrics$deaths
  expected <- sum(test$status == 2 & test$time <= 300)
  expect_equal(deaths(test), expected)
  renamed <- data.frame(days = test$time, died = test$status == 2, test[c("age", "sex")])
  expect_refusal(deaths(renamed), "was fitted to Surv")
  expect_equal(deaths(renamed, formula = Surv(days, died) ~ 1), expected)
  # Surv alone would take these ones for deaths.
  expect_false(anyNA(predict(model, test[test$status == 1 & test$time < 200, ], horizons = 30, at = 250)$risk))
})

test_that("an external cohort gets the formula's outcome", {
  study <- compare(Surv(time, status) ~ age + sex, lung[1:120, ],
    external = lung[-(1:120), ], models = "cox", horizons = 200, bootstrap = 0
  )
  expect_equal(study$cohort$deaths, c(sum(lung$status[1:120] == 2), sum(lung$status[-(1:120)] == 2)))
})
