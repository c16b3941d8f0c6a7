# What follows PACE: a mixture, 50 imputations, and four pooled logistic regressions. PACE itself is left out, and each
# patient's mean and latest albumin stand in for the scores.
source("timing.R")
suppressMessages({
  library(mclust)
  library(mice)
})
patients <- read_cohort_table("patients")
measurements <- read_cohort_table("measurements")
events <- read_cohort_table("events")

seconds <- seconds_of({
  deaths <- patients[event == 1, .(patient_id, death = time)]
  recent <- measurements[name == "albumin"][deaths, on = "patient_id"][death - time <= 180]
  scores <- recent[, .(mean = mean(value), latest = last(value), visits = .N), keyby = patient_id][visits >= 2]
  x <- as.matrix(scores[, .(mean, latest)])
  mixture <- meVVV(x, unmap(kmeans(x, 2)$cluster))
  data <- patients[scores, .(age, sex = factor(sex), stage = factor(stage), ecog), on = "patient_id"]
  data$predictable <- max.col(mixture$z) == which.min(mixture$parameters$mean["mean", ])

  care <- events[deaths, on = "patient_id"]
  had <- function(kind, days) scores$patient_id %in% care[name == kind & death - time <= days, patient_id]
  outcomes <- list(hospice = had("hospice", Inf), inpatient = had("discharge", 0), icu = had("icu", 30))
  outcomes$chemo <- had("chemo", 14)

  data <- cbind(data, as.data.frame(outcomes))
  draw <- function(seed) complete(mice(data, 25, maxit = 1, seed = seed, printFlag = FALSE), "all")
  designs <- lapply(do.call(c, in_parallel(1:2, draw)), model.matrix, object = ~ predictable + age + sex + stage + ecog)
  odds <- in_parallel(outcomes, function(outcome) {
    fits <- lapply(designs, glm.fit, y = outcome, family = binomial())
    estimates <- sapply(fits, function(fit) fit$coefficients[[2]])
    exp(pool.scalar(estimates, sapply(fits, function(fit) chol2inv(fit$R)[2, 2]))$qbar)
  })
})
print_job("outcomes", "mclust, mice and glm.fit", seconds, hospice_odds_ratio = odds$hospice)
