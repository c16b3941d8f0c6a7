# nolint start: object_name_linter. The generic is riskRegression's.
predictRisk.prognosa_model <- function(object, newdata, times = NULL, at = 0, id_column = "patient_id", ...) {
  # nolint end
  if (inherits(times, "difftime")) times <- days_of(times)
  if (!is.null(times) && (!is.numeric(times) || !isTRUE(all(times >= 0)))) refuse("times must be days from 0 up.")
  if (length(at) != 1) refuse("at must be one time.")
  cohort <- as_cohort(newdata, "newdata")
  if (is_string(cohort)) refuse("newdata must be a data frame, or a list of them. For a path, use predict().")
  rows <- count_patients(cohort)
  horizons <- sort(unique(times[times > 0]))
  if (rows == 0 || (!is.null(times) && length(horizons) == 0)) {
    return(matrix(0, rows, length(times)))
  }

  # Only records need the ids. Without them each row is a patient of its own, as in a bootstrap sample.
  if (length(cohort) == 1) {
    id_column <- "row number"
    cohort$patients[[id_column]] <- seq_len(rows)
  }
  ids <- patient_ids(cohort, id_column)
  cohort$patients[c("unknown time", "unknown event")] <- list(rep(NA_real_, rows))
  answer <- .Call(C_run, core_call("predict", list(object = object, newdata = cohort), Filter(length, list(
    horizons = horizons, at = at, id_column = id_column, time_column = "unknown time", event_column = "unknown event"
  ))))
  risks <- risk_matrix(answer$tables$predictions, ids)
  if (is.null(times)) {
    return(drop(risks))
  }
  if (ncol(risks) != length(horizons)) refuse("two of the times differ only by rounding. Make them the same.")
  cbind(0, risks, deparse.level = 0)[, match(times, c(0, horizons)), drop = FALSE]
}

# A row for each of `ids`, and a column for each horizon, rising.
risk_matrix <- function(predictions, ids) {
  horizons <- sort(unique(predictions$horizon), na.last = TRUE)
  cells <- cbind(match_ids(predictions$patient_id, ids), match(predictions$horizon, horizons))
  if (anyDuplicated(cells[cells[, 2] == 1, 1])) refuse("at must be one time.")
  risks <- matrix(NA_real_, length(ids), length(horizons))
  risks[cells] <- predictions$risk
  withheld <- which(is.na(predictions$risk))
  if (length(withheld) > 0) {
    warn(length(withheld), " of the risks are missing. The first: ", predictions$note[withheld[1]])
  }
  risks[match(ids, ids), , drop = FALSE]
}
