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
influence <- NULL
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
  patient <- factor(rows$patient_id, unique(stack$patient_id))
  influence <- cbind(influence, tapply(residuals(fit, "dfbeta")[, 1], patient, sum, default = 0))
}
values$landmark_age_covariance <- list(covariance = c(crossprod(influence)))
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

# Delayed entry and weights, which the tests make by the same rules.
late <- transform(start,
  entry = floor(time * (patient_id %% 3) / 4), count = 1 + patient_id %% 3, share = 1 + patient_id %% 7 / 4
)
risk_limits <- function(fit, rows, times, ...) {
  curves <- summary(survfit(fit, rows, ...), times = times)
  list(risk = 1 - c(curves$surv), lower = 1 - c(curves$upper), upper = 1 - c(curves$lower))
}
fit <- coxph(Surv(entry, time, event) ~ age + log(bili), late, weights = count)
values$cox_late_counts <- estimates(fit)
values$cox_late_counts_summary <- list(loglik = fit$loglik[2])
values$cox_late_counts_tests <- list(statistic = cox.zph(fit)$table[, "chisq"])
values$cox_late_counts_risks <- risk_limits(fit, late[1:3, ], 5 * year)["risk"]
values$cox_late_shares <- estimates(
  coxph(Surv(entry, time, event) ~ age + log(bili), late, weights = share, id = patient_id)
)
late_stack <- merge(stack, late[c("patient_id", "entry")])
values$landmark_late <- estimates(
  coxph(Surv(pmax(entry - at, 0), time, event) ~ age + log(bili) + strata(at), late_stack, cluster = patient_id)
)

# Fuller predictions of a Cox model.
values$cox_limits_log <- risk_limits(static, start[1:20, ], c(1, 5, 10) * year)
values$cox_limits_log_log <- risk_limits(static, start[1:20, ], c(1, 5, 10) * year, conf.type = "log-log")
curves <- survfit(static, start[1:4, ])
values$cox_quantiles <- list(time = c(t(quantile(curves, c(0.1, 0.5), conf.int = FALSE))))
values$cox_means <- list(days = summary(curves, rmean = 5 * year)$table[, "rmean"])
fit <- coxph(Surv(time, event) ~ age + log(bili), yearly)
values$cox_product_limit <- risk_limits(fit, yearly[1:5, ], c(2, 5), stype = 1)["risk"]
residuals <- cox.zph(static)$y[, "age"]
values$schoenfeld <- list(estimate = c(mean(residuals[1:12]), mean(residuals[13:24])))

# An indicator for the missing cholesterol, and 500 imputations of it.
gaps <- merge(start, visits[visits$time == 0, c("patient_id", "chol")])
flagged <- transform(gaps, absent = is.na(chol), chol = ifelse(is.na(chol), mean(chol, na.rm = TRUE), chol))
values$cox_indicator <- estimates(coxph(Surv(time, event) ~ age + bili + chol + absent, flagged))
gaps$hazard <- mice::nelsonaalen(gaps, time, event)
columns <- c("age", "bili", "chol", "event", "hazard")
imputed <- mice::mice(gaps[columns], m = 500, maxit = 1, seed = 1, printFlag = FALSE)
pooled <- summary(mice::pool(with(imputed, coxph(Surv(gaps$time, event) ~ age + bili + chol))))
values$cox_imputed <- list(estimate = pooled$estimate, se = pooled$std.error)

# Penalties.
x <- model.matrix(~ age + sex + trt + log(bili) + albumin + edema, start)[, -1]
for (ratio in c(0, 0.5, 1)) {
  fit <- glmnet::glmnet(x, Surv(late$time, late$event), "cox",
    weights = late$count, alpha = ratio, lambda = c(0.2, 0.1, 0.05), cox.ties = "efron", control = list(thresh = 1e-12)
  )
  values[[paste0("penalty_", ratio)]] <- list(estimate = as.numeric(fit$beta[, 3]))
}
spread <- sqrt(diag(cov.wt(x, late$count / sum(late$count), method = "ML")$cov))
standard <- scale(x, scale = spread)
fit <- coxph(Surv(time, event) ~ ridge(standard, theta = 0.05 * sum(late$count), scale = FALSE), late, weights = count)
values$penalty_exact <- list(estimate = unname(coef(fit) / spread))


# Kaplan-Meier by sex, with late entry.
curves <- survfit(Surv(entry, time, event) ~ sex, late)
points <- summary(curves, times = c(2, 8) * year)
values$km <- list(estimate = points$surv, lower = points$lower, upper = points$upper)
means <- summary(curves, rmean = 8 * year)$table
values$km_medians <- list(estimate = means[, "median"], lower = means[, "0.95LCL"], upper = means[, "0.95UCL"])
values$km_means <- list(estimate = means[, "rmean"], se = means[, "se(rmean)"])
values$km_test <- list(statistic = survdiff(Surv(time, event) ~ I(patient_id %% 5), start)$chisq, df = 4)

# Royston-Parmar models. flexsurv's intervals are simulated, and its optimiser stops short by about 1e-4.
tight <- list(reltol = 1e-16, maxit = 1e4)
for (scale in c("hazard", "odds", "normal")) {
  fit <- flexsurv::flexsurvspline(Surv(time, event) ~ edema + log(bili), start, k = 2, scale = scale)
  fit <- update(fit, inits = coef(fit), control = c(tight, list(parscale = sqrt(diag(vcov(fit))))))
  values[[paste0("spline_", scale)]] <- lapply(estimates(fit), tail, 2)
  values[[paste0("spline_", scale, "_gamma")]] <- list(estimate = unname(coef(fit)[1:4]), log_knot = unname(fit$knots))
  values[[paste0("spline_", scale, "_summary")]] <- list(loglik = fit$loglik, aic = fit$AIC)
  set.seed(1)
  curves <- summary(fit, start[1:3, ], t = c(1, 5) * year, B = 1e5, tidy = TRUE)
  values[[paste0("spline_", scale, "_risks")]] <- with(curves, list(risk = 1 - est, lower = 1 - ucl, upper = 1 - lcl))
}
ask <- function(...) summary(fit, start[1:3, ], ci = FALSE, tidy = TRUE, ...)$est
values$spline_quantiles <- list(time = ask(type = "quantile", quantiles = 0.25))
values$spline_means <- list(days = ask(type = "rmst", t = 5 * year))
fit <- flexsurv::flexsurvspline(Surv(entry, time, event) ~ log(bili), data = late, weights = count, scale = "odds",
  knots = log(3 * year), anc = list(gamma1 = ~ log(bili)), control = tight
)
values$spline_late <- lapply(estimates(fit), tail, 2)
values$spline_late_summary <- list(loglik = fit$loglik)

# With no knots on the odds scale the model is log-logistic, whose errors survreg can cluster.
fit <- survreg(Surv(time, event) ~ age + log(bili), stack, dist = "loglogistic", cluster = patient_id)
jacobian <- cbind(0, -diag(2), coef(fit)[2:3]) / fit$scale
values$spline_pooled <- list(
  estimate = unname(-coef(fit)[2:3] / fit$scale), se = unname(sqrt(diag(jacobian %*% vcov(fit) %*% t(jacobian))))
)

# Out-of-fold risks, pooled.
fold <- start$patient_id %% 5
risk <- numeric(nrow(start))
for (k in 0:4) {
  fit <- coxph(Surv(time, event) ~ age + log(bili) + albumin, start[fold != k, ], x = TRUE, model = TRUE)
  risk[fold == k] <- 1 - exp(-c(hazard_by(fit, start[fold == k, ], 4 * year)))
}
horizon <- 4 * year
values$cross_validated <- list(estimate = scores(Hist(time, event) ~ 1, "km"), apparent = values$metrics$estimate[1:3])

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

# Logistic models and recalibration.
exact <- glm.control(epsilon = 1e-14)
fit <- glm(event ~ age + log(bili) + sex, binomial, late, control = exact)
values$logistic <- estimates(fit)
values$logistic_summary <- list(loglik = as.numeric(logLik(fit)), aic = AIC(fit), bic = BIC(fit))
link <- predict(fit, late[1:3, ], se.fit = TRUE)
values$logistic_risks <- lapply(c(risk = 0, lower = -1, upper = 1), function(side) {
  unname(plogis(link$fit + side * qnorm(0.975) * link$se.fit))
})
fit <- glmnet::glmnet(x, late$event, "binomial", alpha = 0.5, lambda = c(0.2, 0.05), control = list(thresh = 1e-16))
values$logistic_penalised <- list(estimate = as.numeric(coef(fit)[, 2]))

late$dead <- late$event == 1 & late$time <= 6 * year
uncensored <- function(counts) {
  curve <- survfit(Surv(time + 0.1 * (1 - event), 1 - event) ~ 1, late, weights = counts) # deaths leave first
  counts * (late$dead | late$time > 6 * year) / stepfun(curve$time, c(1, curve$surv))(pmin(late$time, 6 * year))
}
weighted_glm <- function(formula, counts = rep(1, nrow(late))) {
  rows <- late
  rows$ipcw <- uncensored(counts)
  do.call(glm, list(formula, quasibinomial, rows, weights = rows$ipcw, control = exact))
}
fit <- weighted_glm(dead ~ age + log(bili))
influence <- (weights(fit) * (late$dead - fitted(fit)) * model.matrix(fit)) %*% summary(fit)$cov.unscaled
values$logistic_weighted <- list(estimate = unname(coef(fit)), se = unname(sqrt(colSums(influence^2))))
values$logistic_counts <- list(estimate = unname(coef(weighted_glm(dead ~ age + log(bili), late$count))))
values$recalibrated_intercept <- list(intercept = unname(coef(weighted_glm(dead ~ offset(2 * log(bili) - 3)))))
line <- unname(coef(weighted_glm(dead ~ I(2 * log(bili) - 3))))
values$recalibrated_slope <- list(intercept = line[1], slope = line[2])

fit <- coxph(Surv(time, event) ~ age + log(bili), start[start$sex == "female", ], model = TRUE)
baseline <- with(basehaz(fit), stepfun(time, c(0, hazard)))
periods <- survSplit(Surv(time, event) ~ age + bili, start, cut = c(2, 6) * year, episode = "period")
periods <- periods[periods$period < 3, ]
periods$ratio <- predict(fit, periods, type = "risk")
periods$expected <- pmax(1e-12, periods$ratio * (baseline(periods$time) - baseline(periods$tstart)))
fit <- glm(event ~ 0 + factor(period) + log(ratio * baseline(6 * year)) + offset(log(expected)), poisson, periods,
  control = exact
)
values$recalibrated_hazards <- list(intercept = unname(coef(fit)[1:2]), slope = rep(1 + unname(coef(fit)[3]), 2))

# Whole-curve metrics, written out from pycox's definitions. With strata, curves can cross.
fit <- coxph(Surv(time, event) ~ age + log(bili) + strata(sex), start)
hazards <- function(times) matrix(hazard_by(fit, start, times), length(times))
death_times <- sort(unique(start$time[start$event == 1]))
at_deaths <- hazards(death_times)
scores <- unlist(lapply(which(start$event == 1), function(i) {
  own <- at_deaths[match(start$time[i], death_times), ]
  right <- (own[i] > own) + (own[i] == own) / 2
  tied <- start$time == start$time[i] & seq_along(own) != i
  of_tied_deaths <- (1 + (own == own[i]))[tied & start$event] / 2
  c(right[start$time > start$time[i]], rep(right[tied & !start$event], 2), of_tied_deaths)
}))
grid <- seq(min(start$time), max(start$time), length.out = 100)
reversed <- survfit(Surv(time, 1 - event) ~ 1, start)
uncensored <- stepfun(reversed$time, c(1, reversed$surv))
survival <- exp(-hazards(grid))
brier <- sapply(seq_along(grid), function(k) {
  alive <- start$time > grid[k]
  weights <- ifelse(alive, 1 / uncensored(grid[k]), start$event / uncensored(start$time - 0.5))
  weighted.mean((alive - survival[k, ])^2, weights)
})
simpson <- c(1, rep(c(4, 2), 48), 4, 1, 0) / 3 + c(rep(0, 97), -1, 8, 5) / 12
values$whole_curves <- list(estimate = c(mean(scores), sum(simpson * brier) / 99))

source("tests/reference/trajectories.R")
values <- c(values, trajectory_values(patients, visits))

lines <- sapply(values, jsonlite::toJSON, digits = 12, na = "null")
entries <- paste0('"', names(values), '": ', lines, collapse = ",\n")
writeLines(c("{", entries, "}"), "tests/reference/values.json")
