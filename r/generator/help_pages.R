# A task's help page, in Rd.

escaped <- function(text) gsub("([%{}\\\\])", "\\\\\\1", text)

argument_help <- function(role, word) {
  switch(role,
    data = paste(
      "The cohort: a data frame of patients, a list of the data frames \\code{patients}, \\code{measurements} and",
      "\\code{events}, or a path. See \\link{prognosa-data}."
    ),
    model = "FILE: a model. Make one with \\code{\\link[=fit.character]{fit}} or \\code{\\link{read_model}}.",
    models = "FILE: a model, a data frame of predictions, a path, or a list of these. Results use its names.",
    name = paste0(word, ": a name, as text."),
    path = paste0(word, ": a path."),
    paste0(gsub("[][]", "", word), ": a folder to write to, if any.")
  )
}

option_help <- function(option) {
  form <- if (option$kind == "flag") "\\code{TRUE} or \\code{FALSE}" else sprintf("\\verb{%s}", option$value_name)
  paste0(
    form, ". ", escaped(option$help),
    if (nzchar(option$fallback) && option$kind != "flag") sprintf(" Default: %s.", escaped(option$fallback)),
    if (startsWith(option$group, "For ") && !startsWith(option$group, "For every")) {
      sprintf(" (%s.)", escaped(option$group))
    }
  )
}

# A paragraph of indented lines is a list of names, each with its meaning.
paragraph_help <- function(paragraph) {
  lines <- escaped(strsplit(paragraph, "\n", fixed = TRUE)[[1]])
  is_item <- grepl("^  +\\S+  +", lines)
  items <- sub("^ +(\\S+) +(.*)", "  \\\\item{\\\\code{\\1}}{\\2}", lines[is_item])
  c(lines[!is_item], if (any(is_item)) c("\\describe{", items, "}"), "")
}

value_help <- function(task) {
  if (task$name %in% c("fit", "recalibrate")) {
    "A \\link[=prognosa-model]{model}."
  } else if (task$name %in% c("predict", "snapshots")) {
    "A data frame or, if several tables were asked for, a \\link[=prognosa-result]{result} that holds them."
  } else {
    "A \\link[=prognosa-result]{result}: a list of data frames."
  }
}

help_page <- function(task, example) {
  is_method <- !is.null(task$generic)
  items <- c(
    stats::setNames(unlist(Map(argument_help, task$roles, task$words)), names(task$roles)),
    nsim = if ("nsim" %in% names(task$generic$inherited)) "Must be 1.",
    formula = if ("data" %in% names(task$roles)) {
      "A \\link[=prognosa-formulas]{formula}, if any. It may come before or after \\code{data}."
    },
    "..." = "Must be empty. An option is named in full, and \\code{NULL} is its default: see \\link{prognosa-options}.",
    vapply(task$options, option_help, "")
  )
  usage <- if (is_method) sprintf("\\method{%s}{%s}", task$name, task$generic$classes[1]) else task$called
  c(
    sprintf("\\name{%s}", task$called),
    "\\encoding{UTF-8}",
    sprintf("\\alias{%s}", c(task$called, if (is_method) method_names(task))),
    sprintf("\\title{%s}", escaped(task$summary)),
    "\\description{", paste0(escaped(task$summary), "."), "",
    unlist(lapply(strsplit(task$details, "\n\n", fixed = TRUE)[[1]], paragraph_help)), "}",
    "\\usage{", paste0(usage, "("), filled(task$formals, 2, 80), ")", "}",
    "\\arguments{", sprintf("  \\item{%s}{%s}", names(items), items), "}",
    sprintf("\\value{%s}", value_help(task)),
    if (!is.null(example)) c("\\examples{", gsub("%", "\\%", example, fixed = TRUE), "}")
  )
}
