# The R source of the tasks.

method_names <- function(task) paste(task$name, task$generic$classes, sep = ".")

function_source <- function(task) {
  names <- if (is.null(task$generic)) task$called else method_names(task)
  c(
    "",
    paste(names[1], "<- function("),
    filled(task$formals, 2, 118),
    ") {",
    if ("nsim" %in% names(task$generic$inherited)) {
      "  if (!isTRUE(nsim == 1)) refuse(\"nsim must be 1. Name patients or folder, and change seed for another.\")"
    },
    sprintf("  run_task(\"%s\", environment())", task$name),
    "}",
    sprintf("%s <- %s", names[-1], names[1])
  )
}

declarations_source <- function(tasks) {
  vector_source <- function(name, values, end) {
    items <- sprintf("%s = \"%s\"", names(values), values)
    c(sprintf("    %s = c(", name), filled(items, 6, 118), paste0("    )", end))
  }
  entries <- lapply(seq_along(tasks), function(t) {
    c(
      sprintf("  %s = list(", tasks[[t]]$name),
      vector_source("arguments", tasks[[t]]$roles, ","),
      vector_source("options", vapply(tasks[[t]]$options, option_form, ""), ""),
      if (t < length(tasks)) "  )," else "  )"
    )
  })
  c("declarations <- list(", unlist(entries), ")")
}

namespace_source <- function(task) {
  c(
    sprintf("export(%s)", task$called),
    sprintf("importFrom(%s, %s)", task$generic$package, task$name),
    sprintf("S3method(%s, %s)", task$name, task$generic$classes)
  )
}
