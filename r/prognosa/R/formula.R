# A request is a list of the `cohort`, the `models` and the `options` that a task was given. These functions turn a
# formula, or the outcome that a model remembers, into columns and options.

with_formula <- function(request, formula, keywords) {
  parts <- summands(right_side(formula))
  if (length(formula) == 3) {
    given <- intersect(outcome_keywords, names(request$options))
    if (length(given) > 0) refuse("the formula gives the outcome, and so does ", given[1], ". Take one out.")
    outcome <- parse_outcome(formula[[2]])
    is_outcome <- function(part) is.name(part) && as.character(part) %in% outcome_variables(outcome)
    taken_away <- which(names(parts) == "-")
    parts[taken_away[vapply(parts[taken_away], is_outcome, NA)]] <- NULL
    request <- with_outcome(request, outcome, unlist(lapply(parts, all.vars)), environment(formula) %||% baseenv())
  }
  if ("terms" %in% keywords && is.list(request$cohort)) refuse_date_terms(parts, request$cohort$patients)
  options <- right_side_options(parts, keywords)
  twice <- intersect(names(options), names(request$options))
  if (length(twice) > 0) refuse("the formula gives ", twice[1], ", and so does the option. Take one out.")
  request$options <- c(request$options, options)
  request
}

# R would take a date as a number, and the core as a level. The dates of follow-up are never terms.
refuse_date_terms <- function(parts, patients) {
  dates <- names(patients)[vapply(patients, inherits, NA, c("Date", "POSIXt"))]
  dates <- setdiff(dates, c("index_date", "death_date", "last_date"))
  if (length(dates) == 0) {
    return(invisible())
  }
  is_term <- names(parts) == "+" & !vapply(parts, is_call_to, NA, c("factor", "as.factor", "strata"))
  used <- unlist(lapply(parts[is_term], all.vars))
  if ("." %in% used) used <- c(used, setdiff(dates, unlist(lapply(parts[!is_term], all.vars))))
  dates <- intersect(dates, used)
  if (length(dates) > 0) {
    refuse("the term '", dates[1], "' is a date. Make it a number of days or a factor, or take it out of the terms.")
  }
}

with_outcome <- function(request, outcome, predictors, environment) {
  own_time <- all.vars(outcome$time)
  leaked <- intersect(predictors, c(all.vars(outcome$event), all.vars(outcome$surv), own_time[length(own_time) == 1]))
  if (length(leaked) > 0) {
    refuse("the term '", leaked[1], "' is the outcome, so it cannot predict it. Take it out of the terms.")
  }
  if (is_string(request$cohort)) {
    request$options <- c(request$options, outcome_as_options(outcome))
    request$outcome <- outcome
    return(request)
  }
  outcome <- lapply(outcome, with_constants, request$cohort, environment)
  read <- read_outcome(outcome, request$cohort, environment)
  if (length(request$models) == 0) {
    # What is left would be among `.`, or among the terms that a task chooses.
    named <- sub("=.*", "", unlist(lapply(request$options, function(x) c(names(x), if (is.character(x)) x))))
    request$cohort$patients[setdiff(outcome_variables(outcome), c(predictors, named, "index_date"))] <- NULL
  }
  request$outcome <- read$outcome
  with_outcome_columns(request, outcome, read$values, predictors)
}

# A cohort is read as the models' own was, unless the caller says otherwise.
with_models_outcome <- function(request, needs_outcome) {
  outcomes <- unique(Filter(Negate(is.null), lapply(request$models, attr, "outcome")))
  if (length(outcomes) == 0 || any(outcome_keywords %in% names(request$options))) {
    return(request)
  }
  remedy <- "Give the outcome, as in formula = Surv(time, event) ~ 1."
  if (length(outcomes) > 1) refuse("the models were fitted to different outcomes. ", remedy)
  outcome <- request$outcome <- outcomes[[1]]
  if (!needs_outcome) outcome$entry <- NULL
  if (is_standard_outcome(outcome)) {
    return(request)
  }
  if (is_string(request$cohort)) {
    if (needs_outcome) request$options <- c(request$options, outcome_as_options(outcome))
    return(request)
  }
  absent <- setdiff(outcome_variables(outcome), names(request$cohort$patients))
  if (length(absent) == 0) {
    with_outcome_columns(request, list(), read_outcome(outcome, request$cohort, globalenv())$values, NULL)
  } else if (needs_outcome) {
    refuse("the model was fitted to ", deparse1(outcome_call(outcome)), ", and there is no '", absent[1], "'. ", remedy)
  } else {
    request
  }
}

is_standard_outcome <- function(outcome) {
  identical(outcome_call(outcome), quote(Surv(time, event))) && !identical(attr(outcome, "censored"), 1)
}
