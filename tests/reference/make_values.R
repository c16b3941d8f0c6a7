# Writes values.json, the values that the tests compare with. Run it with `./dev reference`.
# Each entry is a table, as named columns.
suppressMessages({
  library(survival)
  library(riskRegression)
})

patients <- read.csv("examples/pbcseq/patients.csv")
visits <- read.csv("examples/pbcseq/measurements.csv")
year <- 365.25
values <- list()

snapshots <- function(times) {
  do.call(rbind, lapply(times, function(s) {
    seen <- visits[visits$time <= s, ]
    latest <- seen[!duplicated(seen$patient_id, fromLast = TRUE), c("patient_id", "bili", "albumin", "edema")]
    rows <- merge(patients[patients$time > s, ], latest)
    rows$time <- rows$time - s
    rows$at <- s
    rows
  }))
}
estimates <- function(fit) list(estimate = unname(coef(fit)), se = unname(sqrt(diag(vcov(fit)))))
hazard_by <- function(fit, rows, times) summary(survfit(fit, rows), times = times, extend = TRUE)$cumhaz
start <- snapshots(0)

# Cox models. Times in whole years give heavy ties.
yearly <- transform(start, time = ceiling(time / year))
for (ties in c("efron", "breslow")) {
  fit <- coxph(Surv(time, event) ~ age + sex * log(bili) + factor(edema), yearly, ties = ties)
  values[[paste0("cox_", ties)]] <- estimates(fit)
  values[[paste0("cox_", ties, "_summary")]] <- list(loglik = fit$loglik[2], aic = AIC(fit), bic = BIC(fit))
  test <- cox.zph(fit)$table
  values[[paste0("cox_", ties, "_tests")]] <- list(statistic = test[, "chisq"], df = test[, "df"], p = test[, "p"])
  values[[paste0("cox_", ties, "_risks")]] <- list(risk = 1 - exp(-c(hazard_by(fit, yearly[1:5, ], c(2, 5)))))
}

spline <- Hmisc::rcspline.eval(start$age, nk = 4, inclx = TRUE)
fit <- coxph(Surv(time, event) ~ spline + albumin + strata(sex), start)
values$cox_strata <- estimates(fit)
values$cox_strata_tests <- list(statistic = cox.zph(fit)$table[, "chisq"])

static <- coxph(Surv(time, event) ~ age + log(bili) + albumin, start, x = TRUE)
values$cox_r2 <- list(r2_d = royston(static)[["R.D"]])
hazards <- hazard_by(static, start[2:4, ], c(2, 3) * year)
values$cox_later_risks <- list(risk = 1 - exp(hazards[1, ] - hazards[2, ]))

stack <- snapshots(0:6 * year)
values$cox_pooled <- estimates(coxph(Surv(time, event) ~ age + log(bili), stack, cluster = patient_id))

# The landmark model, with the periods (0, 2y] and (2y, 5y].
basis <- function(s) {
  u <- pmin(abs(outer(s, 0:3 * 2 * year, "-")) / (6 * year), 1)
  cbind(1, (1 - u)^5 * (8 * u^2 + 5 * u + 1))
}
centre <- mean(log(stack$bili))
stack$varying <- (log(stack$bili) - centre) * basis(stack$at)
between <- snapshots(500)[1:3, ]
between$varying <- (log(between$bili) - centre) * basis(between$at)
between$at <- year
append_to <- function(name, columns) if (is.null(values[[name]])) columns else Map(c, values[[name]], columns)
hazard <- 0
for (period in list(c(0, 2), c(2, 5))) {
  rows <- stack[stack$time > period[1] * year, ]
  rows$event <- rows$event * (rows$time <= period[2] * year)
  fit <- coxph(Surv(time, event) ~ age + varying + strata(at), rows, cluster = patient_id)
  contrasts <- cbind(0, basis(0:6 * year))
  wald <- coef(fit)[3:6] %*% solve(vcov(fit)[3:6, 3:6], coef(fit)[3:6])
  values$landmark_constant <- append_to("landmark_constant", lapply(estimates(fit), head, 1))
  values$landmark_effects <- append_to("landmark_effects", list(
    estimate = c(contrasts %*% coef(fit)), se = sqrt(diag(contrasts %*% vcov(fit) %*% t(contrasts)))
  ))
  values$landmark_tests <- append_to("landmark_tests", list(statistic = c(wald)))
  hazard <- hazard + c(hazard_by(fit, between, 3 * year))
}
values$landmark_risks <- list(patient_id = as.character(between$patient_id), risk = 1 - exp(-hazard))

# The static model's risks at 4 years, judged on its own patients.
horizon <- 4 * year
risk <- 1 - exp(-c(hazard_by(static, start, horizon)))
scores <- function(formula, censoring) {
  score <- Score(list(risk), formula, start, times = horizon, summary = "ipa", cens.model = censoring, se.fit = FALSE)
  c(score$AUC$score$AUC, score$Brier$score$Brier[2], score$Brier$score$IPA[2])
}
concordant <- function(weight) {
  concordance(Surv(time, event) ~ risk, start, ymax = horizon, timewt = weight, reverse = TRUE)$concordance
}
cut_off <- with(start, data.frame(time = pmin(time, horizon), event = event * (time <= horizon)))
cut_off$x <- Hmisc::rcspline.eval(log(-log(1 - risk)), nk = 3, inclx = TRUE)
smooth <- 1 - exp(-c(hazard_by(coxph(Surv(time, event) ~ x, cut_off), cut_off, horizon)))
observed <- 1 - summary(survfit(Surv(time, event) ~ 1, start), times = horizon)$surv
values$metrics <- list(
  metric = c("auc", "brier", "ipa", "c_harrell", "c_uno", "oe_ratio", "calibration_slope", "ici"),
  estimate = c(
    scores(Hist(time, event) ~ 1, "km"), concordant("n"), concordant("n/G2"), observed / mean(risk),
    unname(coef(coxph(Surv(time, event) ~ x[, 1], cut_off))), mean(abs(smooth - risk))
  )
)
censoring <- coxph(Surv(time, 1 - event) ~ age + sex, start)
uncensored <- function(i, time) exp(-hazard_by(censoring, start[i, ], time))
weight <- sapply(seq_len(nrow(start)), function(i) {
  if (start$time[i] > horizon) 1 / uncensored(i, horizon) else start$event[i] / uncensored(i, start$time[i] - 0.5)
})
values$metrics_cox_censoring <- list(estimate = mean(weight * (cut_off$event - risk)^2))

# Crowson's Poisson model by tenths of risk, at 10 years so that every tenth has a death.
horizon <- 10 * year
risk <- 1 - exp(-c(hazard_by(static, start, horizon)))
tenth <- factor(1 + floor(10 * (rank(risk) - 0.5) / length(risk)))
expected <- predict(static, transform(start, time = pmin(time, horizon)), type = "expected")
died <- start$event * (start$time <= horizon)
poisson_fit <- glm(died ~ 0 + tenth + offset(log(expected)), poisson, control = list(epsilon = 1e-13))
predicted <- c(tapply(risk, tenth, mean))
risk_at <- function(z) unname(1 - (1 - predicted)^exp(coef(poisson_fit) + z * sqrt(diag(vcov(poisson_fit)))))
values$calibration <- list(
  predicted = unname(predicted), observed = risk_at(0), lower = risk_at(qnorm(0.025)), upper = risk_at(qnorm(0.975))
)
values$calibration_test <- list(statistic = sum(coef(poisson_fit)^2 / diag(vcov(poisson_fit))), df = 10)

pooled <- summary(survfit(Surv(time, event) ~ 1, stack, cluster = patient_id), times = 2 * year)
values$clustered_survival <- list(observed = 1 - pooled$surv, lower = 1 - pooled$upper, upper = 1 - pooled$lower)

# Default knots, on samples that are small, heaped at either end or both, or coarse.
set.seed(1)
samples <- list(
  rnorm(40), rexp(150), c(rep(0, 30), rexp(120)), c(rep(9, 30), runif(120)), c(rep(0, 20), runif(60), rep(1, 20)),
  c(rep(0, 100), rpois(60, 3)), sample(6, 50, TRUE)
)
values$knots <- unlist(lapply(lapply(samples, round, 2), function(x) {
  lapply(3:5, function(count) {
    list(x = sort(x), count = count, knots = suppressWarnings(Hmisc::rcspline.eval(x, nk = count, knots.only = TRUE)))
  })
}), recursive = FALSE)

lines <- sapply(values, jsonlite::toJSON, digits = 12)
entries <- paste0('"', names(values), '": ', lines, collapse = ",\n")
writeLines(c("{", entries, "}"), "tests/reference/values.json")
