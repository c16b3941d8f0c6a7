formula <- Surv(time, status) ~ age + sex + wt.loss
model <- fit("cox", formula, lung)
reference <- coxph(formula, lung, eps = 1e-11)

test_that("a Cox model answers as coxph does", {
  expect_equal(coef(model), coef(reference), tolerance = 1e-7)
  expect_equal(vcov(model), vcov(reference), tolerance = 1e-7)
  expect_equal(confint(model), confint(reference), tolerance = 1e-7)
  expect_equal(confint(model, "sex", level = 0.8), confint(reference, "sex", level = 0.8), tolerance = 1e-7)
  expect_equal(c(AIC(model), BIC(model), nobs(model)), c(AIC(reference), BIC(reference), nobs(reference)))
  tidied <- tidy(model, exponentiate = TRUE)
  expect_equal(tidied$conf.low, unname(summary(reference)$conf.int[, 3]), tolerance = 1e-7)
  expect_equal(tidied$p.value, unname(summary(reference)$coefficients[, 5]), tolerance = 1e-6)
  expect_equal(glance(model)$patients, nrow(lung))
  risks <- 1 - summary(survfit(reference, lung[1:5, ]), times = 365)$surv
  expect_equal(predict(model, lung[1:5, ], horizons = 365)$risk, c(risks), tolerance = 1e-7)
})

test_that("a logistic model of a column answers as glm does", {
  data <- transform(lung[c("age", "sex")], died = lung$status == 2)
  ours <- fit("logistic", ~ age + sex, data, outcome = "died")
  theirs <- glm(died ~ age + sex, binomial, data, epsilon = 1e-14)
  expect_equal(unname(vcov(ours)), unname(vcov(theirs)), tolerance = 1e-6)
  expect_equal(c(AIC(ours), BIC(ours), nobs(ours)), c(AIC(theirs), BIC(theirs), nobs(theirs)))
})

test_that("several periods have their own coefficients, and no covariance between them", {
  landmark <- fit("landmark", ~ age + sex + varying(albumin), cohort, at = "0:12m:3m", periods = 90)
  expect_named(coef(landmark), paste(c("age", "sex=male"), rep(c("[period 0]", "[period 90]"), each = 2)))
  expect_equal(unname(sqrt(diag(vcov(landmark)))), landmark$coefficients$se)
  expect_true(all(is.na(vcov(landmark)[1:2, 3:4])))
  expect_identical(AIC(landmark), NA_real_)
})

test_that("a model says what it lacks", {
  expect_length(coef(fit("cox", Surv(time, status) ~ 1, lung)), 0)
  trees <- fit("boosted", ~ age + albumin, cohort, horizons = 180, rounds = 5)
  expect_refusal(coef(trees), "no table 'coefficients'")
  expect_refusal(logLik(trees), "no log-likelihood")
  expect_identical(tidy(trees), trees$importance)
})

test_that("print and summary show the tables", {
  expect_output(print(model), "wt.loss")
  expect_output(print(summary(model)), "survival curves.*proportional-hazards")
})

test_that("a model predicts the same in a new process, and from its file", {
  saved <- tempfile()
  saveRDS(model, saved)
  expected <- predict(model, data.frame(age = 60, sex = 1, wt.loss = 5), horizons = 200)$risk
  printed <- in_new_process(
    sprintf("model <- readRDS('%s')", saved),
    "cat(sprintf('%a', predict(model, data.frame(age = 60, sex = 1, wt.loss = 5), horizons = 200)$risk))"
  )
  expect_identical(as.numeric(printed), expected)
  file <- tempfile()
  write_model(model, file)
  expect_identical(predict(read_model(file), lung, horizons = 200), predict(model, lung, horizons = 200))
  expect_output(print(read_model(file)), "age \\+ sex")
  expect_refusal(write_model(model, saved), "not a fitted model")
})

test_that("a saved model holds no patient, whether by its formula or its call", {
  fit_privately <- function() {
    private <- transform(lung, patient_id = paste0("secret-", seq_along(age)))
    dead <- 2
    list(
      do.call(fit, list("cox", Surv(time, status == dead) ~ age, private)),
      fit("cox", private, terms = ~age, event_column = "status", death_value = 2),
      recalibrate(fit("cox", Surv(time, status) ~ age, private), private, horizons = 200, bootstrap = 0)
    )
  }
  days <- c(lung$time, 98765)
  expect_false(any(grepl("98765", deparse(fit("cox", Surv(head(days, -1), status) ~ age, lung)))))
  bytes <- serialize(fit_privately(), NULL, refhook = function(environment) stop("it holds an environment"))
  expect_length(grepRaw("secret-", bytes), 0)
  expect_refusal(fit("cox", eval(bquote(Surv(.(lung$time), status) ~ age)), lung), "patients' values")
})

test_that("update refits", {
  expect_equal(coef(update(model, ties = "breslow")), coef(update(reference, ties = "breslow")), tolerance = 1e-7)
  expect_named(coef(update(model, . ~ . - sex)), c("age", "wt.loss"))
})
