# What every generated function calls. `frame` is that function's, and holds its arguments and options.
run_task <- function(task, frame) {
  declaration <- declarations[[task]]
  if (eval(quote(...length()), frame) > 0) refuse_extra(eval(quote(...names()), frame), names(declaration$options))
  options <- mget(names(declaration$options), frame)
  options <- options[!vapply(options, is.null, NA)]
  arguments <- arguments_in(frame, declaration$arguments)
  roles <- declaration$arguments

  request <- list(options = options, models = Filter(is_model, c(options, arguments$values[roles == "model"])))
  for (name in names(roles)[roles == "models"]) {
    arguments$values[[name]] <- as_candidates(arguments$values[[name]], arguments$typed[[name]])
    request$models <- Filter(is_model, arguments$values[[name]])
  }
  data_name <- names(roles)[roles == "data"]
  if (length(data_name) == 1) {
    request$cohort <- as_cohort(arguments$values[[data_name]], data_name)
    if (!is.null(arguments$formula)) request <- with_formula(request, arguments$formula, names(declaration$options))
    request <- with_models_outcome(request, needs_outcome = !task %in% c("predict", "explain"))
    request <- with_external_outcome(request, arguments$formula)
    arguments$values[[data_name]] <- request$cohort
  }
  if ("covariance" %in% names(declaration$options)) request$options$covariance <- options$covariance %||% TRUE

  answer <- .Call(C_run, core_call(task, arguments$values, request$options))
  if (is.list(request$cohort)) answer$tables <- restore_ids(answer$tables, request$cohort, options$id_column)
  if (nzchar(answer$refusal)) warn(answer$refusal)
  result <- new_result(task, answer, request)
  if (task == "fit") result$call <- repeatable_call(arguments, request$outcome, options)
  result
}

refuse_extra <- function(names, keywords) {
  name <- c(names, "")[1]
  if (!nzchar(name)) refuse("there is an argument too many. Name each option, and put several models in a list.")
  near <- agrep(name, keywords, value = TRUE)
  of_coxph <- c(weights = "weight_column", subset = "where", na.action = "missing", method = "ties")
  near <- c(intersect(of_coxph[name], keywords), near[order(abs(nchar(near) - nchar(name)))])
  refuse("there is no option '", name, "'.", if (length(near) > 0) paste0(" Did you mean ", near[1], "?"))
}

# The arguments' values, how they were typed, and any formula, which may come before or after the data.
arguments_in <- function(frame, roles) {
  names <- stats::setNames(nm = c(names(roles), intersect("formula", names(frame))))
  typed <- lapply(names, function(name) eval(call("substitute", as.name(name)), frame))
  values <- lapply(names, function(name) if (!eval(call("missing", as.name(name)), frame)) frame[[name]])
  if (inherits(values[["data"]], "formula")) {
    values[c("data", "formula")] <- values[c("formula", "data")]
    typed[c("data", "formula")] <- typed[c("formula", "data")]
  }
  absent <- names(roles)[roles != "optional path" & vapply(values[names(roles)], is.null, NA)]
  if (length(absent) > 0) refuse("the argument '", absent[1], "' is missing.")
  if (!is.null(values[["formula"]]) && !inherits(values[["formula"]], "formula")) {
    refuse("formula must be one, such as Surv(time, event) ~ age. Name each option, and put several models in a list.")
  }
  list(values = values[names(roles)], typed = typed, formula = values[["formula"]])
}

# Several models or tables of predictions, under the names that results give them. A path may go without.
as_candidates <- function(given, typed) {
  if (is_model(given) || is.data.frame(given)) {
    given <- list(given)
    typed <- call("list", typed)
  }
  given <- as.list(given)
  names <- names(given) %||% character(length(given))
  for (i in seq_along(given)) {
    if (is_string(given[[i]])) {
      if (nzchar(names[i])) given[[i]] <- read_model(given[[i]])
    } else if (!nzchar(names[i])) {
      is_variable <- is_call_to(typed, "list") && length(typed) == length(given) + 1 && is.name(typed[[i + 1]])
      names[i] <- if (is_variable) as.character(typed[[i + 1]]) else paste0("model", i)
    }
  }
  twice <- names[nzchar(names) & duplicated(names)]
  if (length(twice) > 0) refuse("two models are named '", twice[1], "'. Rename one.")
  stats::setNames(given, names)
}

# The options that name the outcome's columns hold for an external cohort too, so it gets the same columns.
with_external_outcome <- function(request, formula) {
  external <- request$options$external
  if (is.null(external) || length(formula) != 3 || is_string(request$cohort)) {
    return(request)
  }
  if (is_string(external)) refuse("with a formula and data frames, external must be data frames too.")
  external <- as_cohort(external, "external")
  values <- read_outcome(request$outcome, external, environment(formula) %||% baseenv())$values
  external$patients[unlist(request$options[paste0(names(values), "_column")])] <- values
  request$options$external <- lapply(external, list2DF)
  request
}
