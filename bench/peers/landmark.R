# The landmark study: three models, judged at 13 landmarks and 4 horizons with 100 resamples. Run from this folder.
source("timing.R")
patients <- read_cohort_table("patients")
measurements <- read_cohort_table("measurements")
landmarks <- 0:12 * 30.4375
horizons <- c(15, c(1, 3, 6) * 30.4375)
resamples <- 100
fixed <- c("age", "sex", "smoking", "mutation", "race", "histology", "treatment", "weight", "lymphocytes")

stack_snapshots <- function() {
  pairs <- CJ(row = seq_len(nrow(patients)), landmark = seq_along(landmarks))
  pairs <- pairs[patients$time[pairs$row] > landmarks[pairs$landmark]]
  rows <- cbind(patients[pairs$row], landmark = pairs$landmark, at = landmarks[pairs$landmark])
  set(rows, j = "time", value = rows$time - rows$at)
  for (lab in c("albumin", "ecog")) {
    kept <- measurements$name == lab
    records <- data.table(patient_id = measurements$patient_id[kept], at = as.numeric(measurements$time[kept]))
    latest <- records[rows, on = c("patient_id", "at"), roll = TRUE, mult = "last", which = TRUE]
    set(rows, j = lab, value = measurements$value[kept][latest])
  }
  rows
}

design_matrices <- function(rows) {
  u <- pmin(abs(outer(landmarks, 0:3 * max(landmarks) / 3, "-")) / max(landmarks), 1)
  basis <- cbind(1, (1 - u)^5 * (8 * u^2 + 5 * u + 1))[rows$landmark, ]
  constant <- model.matrix(reformulate(fixed), rows)[, -1]
  varying <- cbind(rows$albumin * basis, rows$ecog * basis)
  list(full = cbind(varying, constant), dynamic = varying, static = cbind(constant, rows$albumin, rows$ecog))
}

# The fit, with clustered errors where snapshots are stacked, and the test snapshots' risks: a column a horizon.
fit_and_predict <- function(rows, x, is_static) {
  used <- which(rows$split == "train" & (!is_static | rows$landmark == 1))
  train <- rows[used]
  train_x <- x[used, ]
  fit <- if (is_static) {
    coxph(Surv(time, event) ~ train_x, train)
  } else {
    coxph(Surv(time, event) ~ train_x + strata(landmark), train, cluster = train$patient_id, x = TRUE)
  }
  ratio <- exp(drop(x %*% coef(fit)))
  is_test <- rows$split == "test"
  test <- rows[is_test]
  test_ratio <- if (is_static) ratio[is_test][match(test$patient_id, test$patient_id)] else ratio[is_test]
  hazards <- matrix(0, nrow(test), length(horizons))
  for (k in seq_along(landmarks)) {
    own <- train$landmark == if (is_static) 1 else k
    baseline <- efron_hazard(train$time[own], train$event[own], ratio[used][own])
    start <- if (is_static) landmarks[k] else 0
    here <- test$landmark == k
    hazards[here, ] <- outer(test_ratio[here], baseline(start + horizons) - baseline(start))
  }
  list(loglik = fit$loglik[2], risks = -expm1(-hazards))
}

efron_hazard <- function(time, event, ratio) {
  sums <- rowsum(cbind(ratio, ratio * event, event), time)
  day <- rep(seq_len(nrow(sums)), sums[, 3])
  at_risk <- rev(cumsum(rev(sums[, 1])))[day] - sums[day, 2] * (sequence(sums[, 3]) - 1) / sums[day, 3]
  death_times <- sort(unique(time))[day]
  function(t) c(0, cumsum(1 / at_risk))[findInterval(t, death_times) + 1]
}

# Running sums down each column, in one pass.
column_cumsum <- function(m) {
  totals <- cumsum(colSums(m))
  matrix(cumsum(m), nrow(m)) - rep(c(0, head(totals, -1)), each = nrow(m))
}

# AUC and Brier score for every column of `counts` at once: resample x metric x model x horizon.
score_landmark <- function(time, event, risks, counts) {
  day <- pmin(time, max(horizons) + 1)
  days <- sort(unique(day))
  censored <- rowsum(counts * (event == 0), day)
  later <- rep(colSums(counts), each = length(days)) - column_cumsum(rowsum(counts, day))
  g <- rbind(1, exp(column_cumsum(log(pmax(later, 1e-9) / pmax(later + censored, 1e-9)))))
  vapply(seq_along(horizons), function(h) {
    dead <- which(event == 1 & time <= horizons[h])
    living <- which(time > horizons[h])
    dead_weight <- counts[dead, , drop = FALSE] / g[match(time[dead], days), , drop = FALSE]
    living_g <- g[findInterval(horizons[h], days) + 1, ]
    vapply(risks, function(risk) {
      sorted <- living[order(risk[living, h])]
      living_counts <- counts[sorted, ]
      below <- column_cumsum(living_counts)
      beaten <- function(open) {
        place <- findInterval(risk[dead, h], risk[sorted, h], left.open = open)
        colSums(dead_weight * below[pmax(place, 1), , drop = FALSE] * (place > 0))
      }
      error <- crossprod(dead_weight, (1 - risk[dead, h])^2) + crossprod(living_counts, risk[sorted, h]^2) / living_g
      cbind((beaten(TRUE) + beaten(FALSE)) / 2 / colSums(dead_weight) / below[nrow(below), ], error / colSums(counts))
    }, matrix(0, ncol(counts), 2))
  }, array(0, c(ncol(counts), 2, length(risks))))
}

seconds <- seconds_of({
  rows <- stack_snapshots()
  x <- design_matrices(rows)
  fit_named <- function(name) fit_and_predict(rows, x[[name]], name == "static")
  models <- in_parallel(names(x), fit_named, mc.preschedule = FALSE)
  test <- rows[rows$split == "test"]
  patient <- match(test$patient_id, unique(test$patient_id))
  counts <- cbind(1, rmultinom(resamples, max(patient), rep(1, max(patient))))
  scores <- simplify2array(in_parallel(seq_along(landmarks), function(k) {
    here <- test$landmark == k
    risks <- lapply(models, function(model) model$risks[here, ])
    score_landmark(test$time[here], test$event[here], risks, counts[patient[here], ])
  }))
  differences <- scores[, , c(1, 1, 2), , ] - scores[, , c(2, 3, 3), , ]
  intervals <- lapply(list(scores, differences), function(values) {
    apply(values[-1, , , , ], 2:5, quantile, c(0.025, 0.975), type = 6, names = FALSE)
  })
})
print_job("landmark_study", "survival, with a vectorised bootstrap", seconds,
  loglik = models[[1]]$loglik, auc = scores[1, 1, 1, 3, 7], brier = scores[1, 2, 1, 3, 7]
)
