# The values of trajectories, for make_values.R. PACE is written out from Yao, Mueller and Wang (2005), with a weighted
# regression at every point and no binning.

local_fit <- function(regressors, response, distances, bandwidth) {
  weights <- exp(-rowSums(cbind(distances)^2) / bandwidth^2 / 2)
  unname(lm.wfit(cbind(1, regressors), response, weights)$coefficients[1])
}
smooth_at <- function(times, seen, response, bandwidth) {
  sapply(times, function(t) local_fit(seen - t, response, seen - t, bandwidth))
}
trapezoid <- function(x, y) sum(diff(x) * (head(y, -1) + tail(y, -1)) / 2)

# `rows` has patient_id, day and value.
plain_pace <- function(rows) {
  span <- diff(range(rows$day))
  grid <- seq(min(rows$day), max(rows$day), length.out = 51)
  mean <- smooth_at(grid, rows$day, rows$value, span / 20)
  rows$residual <- rows$value - smooth_at(rows$day, rows$day, rows$value, span / 20)
  pairs <- merge(rows, rows, by = "patient_id")
  pairs <- pairs[pairs$day.x != pairs$day.y, ]
  products <- pairs$residual.x * pairs$residual.y
  from <- function(s, t) cbind(pairs$day.x - s, pairs$day.y - t)
  surface <- outer(grid, grid, Vectorize(function(s, t) local_fit(from(s, t), products, from(s, t), span / 10)))
  system <- eigen(surface, symmetric = TRUE)
  used <- head(which(system$values > 0), 20)
  lambda <- system$values[used] * span / 50
  phi <- apply(system$vectors[, used], 2, function(v) sign(sum(v * mean)) * v / sqrt(trapezoid(grid, v^2)))

  middle <- grid[14:38]
  ridge <- sapply(middle, function(t) {
    local_fit(cbind((pairs$day.x - pairs$day.y)^2, rowSums(from(t, t))), products, from(t, t), span / 10)
  })
  error <- trapezoid(middle, smooth_at(middle, rows$day, rows$residual^2, span / 10) - ridge) / (span / 2)
  patients <- lapply(split(rows, rows$patient_id), function(own) {
    own_phi <- apply(phi, 2, function(f) approx(grid, f, own$day)$y)
    list(residual = own$residual, across = lambda * t(own_phi), within = own_phi %*% (lambda * t(own_phi)))
  })
  covariance <- function(own, error) own$within + diag(error, length(own$residual))
  deviance <- function(error) {
    sum(sapply(patients, function(own) {
      determinant(covariance(own, error))$modulus + own$residual %*% solve(covariance(own, error), own$residual)
    }))
  }
  by_moments <- error > 0
  if (!by_moments) error <- optimize(deviance, c(0, var(rows$value)), tol = 1e-12)$minimum

  kept <- seq_len(which(cumsum(lambda) / sum(lambda) >= 0.95)[1])
  scores <- t(sapply(patients, function(own) own$across %*% solve(covariance(own, error), own$residual)))
  first <- patients[[1]]
  omega <- (diag(lambda) - first$across %*% solve(covariance(first, error), t(first$across)))[kept, kept]
  curve <- drop(mean + phi[, kept] %*% scores[1, kept])
  band <- sqrt(qchisq(0.95, length(kept)) * rowSums((phi[, kept] %*% omega) * phi[, kept]))
  list(
    by_moments = by_moments,
    summary = list(error_variance = error),
    components = list(eigenvalue = lambda[kept], fve = lambda[kept] / sum(lambda)),
    curves = list(time = rep(grid, 2), value = c(mean, phi[, 1])),
    scores = scores[, kept],
    band = list(estimate = curve, lower = curve - band, upper = curve + band)
  )
}

before_death <- function(patients, visits, name, window) {
  rows <- merge(patients[patients$event == 1, c("patient_id", "time")], visits, by = "patient_id")
  rows <- data.frame(patient_id = rows$patient_id, day = rows$time.y - rows$time.x, value = rows[[name]])
  rows <- rows[rows$day >= -window & !is.na(rows$value), ]
  rows[ave(rows$day, rows$patient_id, FUN = length) >= 2, ]
}

trajectory_values <- function(patients, visits) {
  pace <- plain_pace(transform(before_death(patients, visits, "bili", 4 * 365.25), value = log(value)))
  noisy <- plain_pace(before_death(patients, visits, "bili", 4 * 365.25))
  stopifnot(pace$by_moments != noisy$by_moments)
  start <- mclust::unmap(pace$scores[, 1] > median(pace$scores[, 1]))
  mixture <- mclust::meVVV(pace$scores, start, control = mclust::emControl(tol = 1e-14))
  members <- patients[match(rownames(pace$scores), patients$patient_id), ]
  members$predictable <- mixture$z[, 2] > 0.5
  odds <- function(formula, terms) {
    fit <- glm(formula, binomial, members, control = list(epsilon = 1e-12))
    limits <- exp(confint.default(fit))
    lapply(list(odds_ratio = exp(coef(fit))[terms], lower = limits[terms, 1], upper = limits[terms, 2]), unname)
  }
  treated <- table(members$predictable, members$trt == "placebo")
  wilson <- apply(treated, 1, function(n) prop.test(n[2], sum(n), correct = FALSE)$conf.int)
  list(
    pace_summary = c(pace$summary, loglik = mixture$loglik),
    pace_components = pace$components,
    pace_curves = pace$curves,
    pace_patients = list(fpc1 = unname(pace$scores[, 1]), fpc2 = unname(pace$scores[, 2])),
    pace_memberships = list(probability = unname(apply(mixture$z, 1, max))),
    pace_band = lapply(pace$band, exp),
    pace_untransformed = noisy$summary,
    pace_outcomes = odds(trt == "placebo" ~ predictable + age + sex, 2),
    pace_membership = odds(predictable ~ age + sex, 2:3),
    pace_rates = list(lower = unname(wilson[1, ]), upper = unname(wilson[2, ]))
  )
}
