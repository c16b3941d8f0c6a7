# A Cox model of every column, and its test of proportional hazards. Run from this folder.
source("timing.R")
patients <- read_cohort_table("patients")

# coxph.fit skips the model frame and the concordance, and is the fastest way to these numbers.
fit_seconds <- seconds_of({
  x <- as.matrix(patients[, !c("patient_id", "time", "event")])
  y <- Surv(patients$time, patients$event)
  fit <- coxph.fit(x, y, NULL, NULL, NULL, coxph.control(), NULL, "efron", NULL, resid = FALSE)
})
print_job("cox_fit", "survival::coxph.fit", fit_seconds, loglik = fit$loglik[2])

# cox.zph wants a whole coxph object, so the bare fit is dressed as one, off the clock.
fit[c("x", "y", "terms")] <- list(x, y, terms(reformulate(colnames(x), "y")))
fit$assign <- as.list(setNames(seq_len(ncol(x)), colnames(x)))
class(fit) <- "coxph"
test_seconds <- seconds_of(test <- cox.zph(fit))
print_job("cox_zph", "survival::cox.zph", test_seconds, global_statistic = test$table["GLOBAL", "chisq"])
