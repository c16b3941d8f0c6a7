# The `api::Call` of a task. Tables and models go under keys, which take their places as arguments and options.
core_call <- function(task, arguments, options) {
  declaration <- declarations[[task]]
  call <- new.env(parent = emptyenv())
  call$tables <- call$models <- list()
  texts <- character()
  for (name in names(arguments)) {
    value <- arguments[[name]]
    texts <- c(texts, switch(declaration$arguments[[name]],
      data = if (is_string(value)) path_text(value, name) else hold(call, "tables", name, lapply(value, plain_table)),
      model = stand_in(call, "model", value),
      models = unlist(Map(stand_in, list(call), as_utf8(names(value), "a model's name"), value)),
      name = option_text(value, name, "text"),
      if (!is.null(value)) path_text(value, name)
    ))
  }
  for (keyword in names(options)) {
    value <- options[[keyword]]
    form <- declaration$options[keyword]
    if (is.na(form)) refuse(task, " has no option ", keyword, ", which the formula asks for.")
    is_held <- inherits(value, c("data.frame", "prognosa_result")) || (keyword == "external" && is.list(value))
    options[[keyword]] <- if (is_held) stand_in(call, keyword, value) else option_text(value, keyword, form)
  }
  names(options) <- chartr("_", "-", names(options))
  list(task = task, arguments = unname(texts), options = options, tables = call$tables, models = call$models)
}

# What stands for a path, a model or tables in a call.
stand_in <- function(call, key, value) {
  if (is.character(value)) {
    path_text(value, key)
  } else if (is_model(value)) {
    hold(call, "models", key, attr(value, "model_text"))
  } else if (is.data.frame(value) || (key == "external" && is.list(value))) {
    hold(call, "tables", key, lapply(as_cohort(value, key), plain_table))
  } else {
    refuse(key, " cannot be a ", class(value)[1], ". Give a model of prognosa, a data frame or a path.")
  }
}

hold <- function(call, kind, key, value) {
  while (key %in% c(names(call$tables), names(call$models))) key <- paste0(key, "_")
  call[[kind]][[key]] <- value
  key
}

path_text <- function(path, name) option_text(path, name, "path")
