# The compiled code calls these too.

fail <- function(..., class = NULL) stop(errorCondition(paste0(...), class = c(class, "prognosa_error")))

refuse <- function(...) fail(..., class = "prognosa_input_error")

warn <- function(...) warning(warningCondition(paste0(...), class = "prognosa_warning"))

inform <- function(...) {
  note <- simpleMessage(paste0(..., "\n"))
  class(note) <- c("prognosa_message", class(note))
  message(note)
}

show_progress <- function(label, done, total) {
  if (!getOption("prognosa.progress", interactive())) {
    return(invisible())
  }
  line <- if (done < total) sprintf("%s: %.0f of %.0f", label, done, total) else ""
  cat("\r", format(line, width = getOption("width") - 1), "\r", sep = "", file = stderr())
}

`%||%` <- function(value, otherwise) if (is.null(value)) otherwise else value
