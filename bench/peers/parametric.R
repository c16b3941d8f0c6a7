# Royston-Parmar models with rstpm2: the search over scales and knots and, on a small cohort, the hospice study's
# cross-validation. A second argument adds terms to pps. Run from this folder.
source("timing.R")
suppressMessages(library(rstpm2))
patients <- as.data.frame(read_cohort_table("patients"))
patients$pps <- factor(patients$pps)
model_formula <- reformulate(c("pps", commandArgs(TRUE)[-1]), quote(Surv(time, event)))

fit_spline <- function(rows, link, knots) stpm2(model_formula, rows, df = knots + 1, link.type = link)

search <- function() {
  grid <- expand.grid(link = c("PH", "PO", "probit"), knots = 0:5, stringsAsFactors = FALSE)
  seconds <- seconds_of(
    logliks <- unlist(in_parallel(seq_len(nrow(grid)), \(i) -fit_spline(patients, grid$link[i], grid$knots[i])@min))
  )
  print_job("rp_grid", "rstpm2::stpm2", seconds, loglik = logliks[which.max(logliks - grid$knots)])
}

# Nobody is censored, so a Brier score is a plain mean. Risks are found once for each level of pps.
fold_errors <- function(is_held_out) {
  days <- 1:100
  levels <- data.frame(pps = factor(levels(patients$pps)))
  training <- patients[!is_held_out, ]
  steps <- survfit(coxph(Surv(time, event) ~ pps, training, x = TRUE), levels, se.fit = FALSE)
  smooth <- predict(fit_spline(training, "probit", 2), merge(data.frame(time = days), levels), type = "surv")
  curves <- list(rbind(1, steps$surv)[findInterval(days, steps$time) + 1, ], matrix(smooth, length(days)))
  is_alive <- outer(days, patients$time[is_held_out], "<")
  sapply(curves, \(curve) rowSums((is_alive - curve[, patients$pps[is_held_out]])^2))
}

cross_validate <- function() {
  repeats <- 20
  seconds <- seconds_of({
    errors <- in_parallel(seq_len(repeats), function(seed) {
      set.seed(seed)
      fold <- sample(nrow(patients)) %% 10
      Reduce(`+`, lapply(0:9, \(k) fold_errors(fold == k)))
    })
    brier <- Reduce(`+`, errors) / repeats / nrow(patients)
  })
  print_job("rp_cross_validation", "rstpm2::stpm2", seconds, brier_day7_cox = brier[7, 1], brier_day7_rp = brier[7, 2])
}

search()
if (nrow(patients) <= 10000 && length(commandArgs(TRUE)) == 1) cross_validate()
