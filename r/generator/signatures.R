# How a task of the core looks as a function of R.

# These are generics already. As their methods, the tasks mask nothing, in whatever order packages are attached.
generics <- list(
  fit = list(package = "generics", first = "object", classes = "character"),
  explain = list(package = "generics", first = "x", classes = c("prognosa_model", "character")),
  evaluate = list(package = "generics", first = "x", classes = c("prognosa_model", "list", "character", "data.frame")),
  predict = list(package = "stats", first = "object", classes = "prognosa_model"),
  simulate = list(package = "stats", first = "object", classes = "character", inherited = c(nsim = "1", seed = "NULL"))
)

# Their own names would mask utils::demo and Hmisc::describe.
renamed <- c(demo = "run_demo", describe = "describe_model")

argument_role <- function(word) {
  if (startsWith(word, "[") || word == "OUT") {
    return("optional path")
  }
  switch(word,
    DATA = "data",
    FILE = "model",
    FILE... = "models",
    MODEL = ,
    NAME = "name",
    "path"
  )
}

option_form <- function(option) {
  if (option$kind == "flag") {
    "flag"
  } else if (option$value_name == "CHANGES" || option$value_name == "RANGES") {
    "pairs"
  } else if (grepl("=", option$value_name, fixed = TRUE)) {
    "pair"
  } else if (option$value_name == "FORMULA") {
    "terms"
  } else if (option$kind == "list") {
    "list"
  } else if (grepl("^(FILE|DIR|DATA)", option$value_name)) {
    "path"
  } else {
    "text"
  }
}

argument_names <- function(task, words, roles, keywords) {
  names <- tolower(gsub("[][]|[.].*", "", words))
  names[roles %in% c("model", "models")] <- roles[roles %in% c("model", "models")]
  names[names %in% keywords] <- "folder"
  if (task$name == "predict") names[roles == "data"] <- "newdata"
  if (task$name %in% names(generics)) names[1] <- generics[[task$name]]$first
  names
}

signature_of <- function(task) {
  keywords <- chartr("-", "_", vapply(task$options, `[[`, "", "name"))
  task$options <- stats::setNames(task$options, keywords)[!duplicated(keywords)]
  task$words <- strsplit(task$arguments, " ", fixed = TRUE)[[1]]
  roles <- vapply(task$words, argument_role, "", USE.NAMES = FALSE)
  task$roles <- stats::setNames(roles, argument_names(task, task$words, roles, keywords))
  task$generic <- generics[[task$name]]
  task$called <- if (task$name %in% names(renamed)) renamed[[task$name]] else task$name

  # Options follow the dots, so that R does not guess one from its first letters.
  inherited <- task$generic$inherited
  optional <- names(task$roles)[roles == "optional path"]
  defaults <- c(if (length(inherited) == 0) optional, if ("data" %in% names(task$roles)) "formula")
  later <- c(setdiff(optional, defaults), setdiff(names(task$options), names(inherited)))
  task$formals <- c(
    setdiff(names(task$roles), optional), sprintf("%s = %s", names(inherited), inherited),
    sprintf("%s = NULL", defaults), "...", sprintf("%s = NULL", later)
  )
  task
}

# Items and their commas, filled into lines.
filled <- function(items, indent, width) {
  unbreakable <- paste(chartr(" ", "~", items), collapse = ", ")
  chartr("~", " ", strwrap(unbreakable, width, indent, indent))
}
