is_model <- function(value) inherits(value, "prognosa_model")

read_model <- function(path) {
  text <- .Call(C_load_model, path_text(path, "path"))
  model <- describe_model(structure(list(), class = "prognosa_model", model_text = text))
  structure(model, class = c("prognosa_model", "prognosa_result"), model_text = text)
}

write_model <- function(model, path) {
  if (!is_model(model)) refuse("model must be one from fit, recalibrate or read_model.")
  .Call(C_save_model, attr(model, "model_text"), path_text(path, "path"))
  invisible(model)
}

# For update(), and for riskRegression::Score, which refits it to other data. It holds values, but never the data,
# and no formula's environment.
repeatable_call <- function(arguments, outcome, options) {
  bare <- function(value) if (inherits(value, "formula")) as.call(as.list(unclass(value))) else value
  formula <- bare(arguments$formula)
  if (length(formula) == 3) formula[[2]] <- outcome_call(outcome)
  options[c("output", "report", "out")] <- NULL
  options <- Map(
    function(value, keyword) if (is.data.frame(value)) as.name(keyword) else bare(value),
    options, names(options)
  )
  data <- if (holds_no_values(arguments$typed$data)) arguments$typed$data else quote(data)
  as.call(c(quote(prognosa::fit), arguments$values[[1]], formula = formula, list(data = data), options))
}

# Whether an expression only says where the data are, as `cohort$patients` does.
holds_no_values <- function(expression) {
  is.name(expression) ||
    (is_call_to(expression, c("$", "::")) && all(vapply(as.list(expression)[-1], holds_no_values, NA)))
}
