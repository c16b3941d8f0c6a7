# The left side of a formula. An outcome is a list of expressions: time, event and perhaps entry.

outcome_keywords <- c("time_column", "event_column", "entry_column", "death_value")

parse_outcome <- function(left) {
  if (!is_call_to(left, "Surv")) {
    return(list(surv = left))
  }
  usage <- function(...) {
    refuse("write the outcome as Surv(time, event), or as Surv(entry, time, event) for late entry.")
  }
  given <- tryCatch(as.list(match.call(function(time, time2, event) NULL, left))[-1], error = usage)
  if (!"time" %in% names(given) || length(given) < 2) usage()
  stats::setNames(given, c(if (length(given) == 3) "entry", "time", "event"))
}

outcome_variables <- function(outcome) unique(unlist(lapply(outcome, all.vars)))

outcome_call <- function(outcome) outcome$surv %||% as.call(c(quote(Surv), unname(outcome)))

# Puts in the constants that an outcome takes from the formula's environment, which a model must not keep.
with_constants <- function(expression, cohort, environment) {
  most_codes <- 10
  is_per_patient <- function(value) NROW(value) > max(1, min(most_codes, count_patients(cohort) - 1))
  if (is.name(expression) && nzchar(expression) && !as.character(expression) %in% names(cohort$patients)) {
    value <- get0(as.character(expression), environment)
    if (is.atomic(value) && length(value) > 0 && !is_per_patient(value)) value else expression
  } else if (is.call(expression) && !is_call_to(expression, c("$", "::"))) {
    as.call(c(expression[[1]], lapply(as.list(expression)[-1], with_constants, cohort, environment)))
  } else if (!is.language(expression) && is_per_patient(expression)) {
    refuse("the formula holds patients' values, which the model would keep. Make them a column of the data.")
  } else {
    expression
  }
}

# Gives the values of time, event and entry, and the outcome as later cohorts must be read.
read_outcome <- function(outcome, cohort, environment) {
  columns <- cohort$patients[intersect(outcome_variables(outcome), names(cohort$patients))]
  columns <- lapply(columns, function(x) if (inherits(x, "haven_labelled")) labelled_values(x) else x)
  values <- lapply(outcome, function(expression) {
    value <- tryCatch(eval(expression, columns, environment), error = function(error) {
      refuse("the outcome's ", deparse1(expression), " cannot be worked out: ", conditionMessage(error))
    })
    if (is.function(value) || NROW(value) != count_patients(cohort)) {
      refuse("the outcome's ", deparse1(expression), " has no value for each patient. Name a column of the data.")
    }
    value
  })
  if (!is.null(outcome$surv)) {
    return(list(values = surv_columns(values$surv), outcome = outcome))
  }
  times <- setdiff(names(values), "event")
  values[times] <- Map(outcome_days, values[times], outcome[times])
  # Surv reads 1 and 2 as censored and dead. Settled now, it still holds for patients of whom none has died.
  if (is.numeric(values$event) && any(values$event == 2, na.rm = TRUE) && is.null(attr(outcome, "censored"))) {
    attr(outcome, "censored") <- 1
  }
  values$event <- outcome_deaths(values$event, outcome$event, attr(outcome, "censored") %||% 0)
  if (is.null(attr(outcome, "censored"))) attr(outcome, "censored") <- 0
  list(values = values, outcome = outcome)
}

surv_columns <- function(surv) {
  if (!inherits(surv, "Surv") || !attr(surv, "type") %in% c("right", "counting")) {
    refuse("the left side must be Surv(time, event). For a yes-or-no column, give ~ terms and the option outcome.")
  }
  surv <- unclass(surv)
  columns <- lapply(seq_len(ncol(surv)), function(j) surv[, j])
  stats::setNames(columns, c(if (ncol(surv) == 3) "entry", "time", "event"))
}

outcome_days <- function(values, expression) {
  if (inherits(values, "difftime")) {
    return(days_of(values))
  }
  if (!is.numeric(values) && !all(is.na(values))) {
    refuse(deparse1(expression), " must be days or a difftime. From dates, write Surv(end - start, event).")
  }
  values
}

outcome_deaths <- function(values, expression, censored) {
  if (is.logical(values)) {
    return(as.double(values))
  }
  if (!is.numeric(values) || !all(values == censored | values == censored + 1, na.rm = TRUE)) {
    refuse(
      deparse1(expression), " must be TRUE for a death, or else all 0 and 1 or all 1 and 2, as when the model was ",
      "fitted. Say which value is death, as in Surv(time, status == 2)."
    )
  }
  as.double(values) - censored
}

# Adds the outcome's values to the patients, and names them in the options. `predictors` must stay as they are.
with_outcome_columns <- function(request, outcome, values, predictors) {
  for (role in names(values)) {
    name <- if (is.name(outcome[[role]])) as.character(outcome[[role]])
    if (is.null(name) || name %in% c(predictors, unlist(request$options[outcome_keywords]))) {
      name <- paste("outcome", role)
    }
    request$cohort$patients[[name]] <- values[[role]]
    request$options[[paste0(role, "_column")]] <- name
  }
  request
}

# Files are read by the core, so there an outcome can only name columns and the code of a death.
outcome_as_options <- function(outcome) {
  options <- if (identical(attr(outcome, "censored"), 1)) list(death_value = 2)
  if (is_call_to(outcome$event, "==") && is.atomic(outcome$event[[3]])) {
    options <- list(death_value = outcome$event[[3]])
    outcome$event <- outcome$event[[2]]
  }
  if (!is.null(outcome$surv) || !all(vapply(outcome, is.name, NA))) {
    refuse("with a path, the formula's outcome must be like Surv(time, event) or Surv(time, status == 2).")
  }
  c(stats::setNames(lapply(outcome, as.character), paste0(names(outcome), "_column")), options)
}
