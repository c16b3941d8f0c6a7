# The lasso path of a Cox model of every column, down to the lambda given as the second argument. Run from this folder.
source("timing.R")
suppressMessages(library(glmnet))
patients <- read_cohort_table("patients")
lambda <- as.numeric(commandArgs(TRUE)[2])
x <- as.matrix(patients[, !c("patient_id", "time", "event")])
y <- Surv(patients$time, patients$event)

# Off the clock: the largest lambda, from which both sides follow glmnet's usual grid.
largest <- glmnet(x, y, "cox", nlambda = 3, lambda.min.ratio = 0.9, cox.ties = "efron")$lambda[1]
grid <- largest * 1e-4^(0:99 / 99)
seconds <- seconds_of(fit <- glmnet(x, y, "cox", lambda = c(grid[grid > lambda], lambda), cox.ties = "efron"))
print_job("lasso_path", "glmnet", seconds, first_estimate = fit$beta[1, ncol(fit$beta)])
