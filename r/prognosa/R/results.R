# A result is a list of data frames. A model is a result that also holds the text of its file.

new_result <- function(task, answer, request) {
  tables <- answer$tables
  if (task %in% c("predict", "snapshots") && length(tables) == 1) {
    return(tables[[1]])
  }
  if (is.null(tables[["coefficients"]]) || length(tables[["covariance"]]) == 0) tables$covariance <- NULL
  changed <- intersect(names(answer$models), names(request$models))
  if (isTRUE(request$options$record) && length(changed) > 0) {
    tables$models <- Map(`attr<-`, request$models[changed], "model_text", answer$models[changed])
  }
  is_model <- task %in% c("fit", "recalibrate")
  structure(
    tables,
    class = c(paste0("prognosa_", task), if (is_model) "prognosa_model", "prognosa_result"),
    task = task,
    remarks = answer$remarks,
    model_text = if (is_model) answer$models[["model"]],
    outcome = if (is_model) request$outcome
  )
}

# The tables that are for a person to read. `vcov` shows the covariances.
tables_of <- function(result) Filter(is.data.frame, result[names(result) != "covariance"])

print.prognosa_result <- function(x, rows = 20, ...) {
  cat(.Call(C_as_text, attr(x, "task"), lapply(tables_of(x), plain_table), attr(x, "remarks"), rows))
  invisible(x)
}

summary.prognosa_result <- function(object, ...) {
  tables <- tables_of(object)
  if (is_model(object)) {
    described <- tables_of(describe_model(object))
    tables <- c(described, tables[setdiff(names(tables), names(described))])
  }
  structure(Filter(nrow, tables), class = "prognosa_summary")
}

print.prognosa_summary <- function(x, rows = 20, digits = 4, ...) {
  for (name in names(x)) {
    table <- x[[name]]
    cat(name, if (nrow(table) > rows) sprintf(" (%d of %d rows)", rows, nrow(table)), "\n", sep = "")
    print(table[seq_len(min(rows, nrow(table))), , drop = FALSE], digits = digits, row.names = FALSE)
    cat("\n")
  }
  invisible(x)
}

as.data.frame.prognosa_result <- function(x, ...) {
  leading <- if (is_model(x)) c("coefficients", "importance", "weights") else c("metrics", "problems", "clusters")
  x[[c(intersect(leading, names(x)), names(x))[1]]]
}
