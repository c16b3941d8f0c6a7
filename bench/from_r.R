# Times Cox on a data frame beside coxph or, given a command's words, that task alone. Run it with `./dev bench from_r`.
library(prognosa, warn.conflicts = FALSE)

seconds_of <- function(work) {
  start <- Sys.time()
  work()
  as.numeric(Sys.time() - start, units = "secs")
}

time_task <- function(task, words) {
  is_option <- startsWith(words, "--")
  options <- as.list(sub("^[^=]*=", "", words[is_option]))
  names(options) <- chartr("-", "_", sub("^--([^=]*)=.*", "\\1", words[is_option]))
  arguments <- as.list(words[!is_option])
  if (task == "predict") arguments[[1]] <- call("read_model", arguments[[1]])
  if (task == "simulate") names(arguments) <- c("", "folder")
  work <- function() {
    unlink("scratch", recursive = TRUE)
    name <- switch(task, describe = "describe_model", demo = "run_demo", task)
    suppressMessages(suppressWarnings(do.call(name, c(arguments, options))))
  }
  work()
  cat(seconds_of(work), "\n")
}

# The two take turns, and each figure is a median.
time_cox <- function(patients, rounds) {
  table <- simulate("flat", patients = patients, covariates = 10)$patients
  formula <- reformulate(setdiff(names(table), c("patient_id", "time", "event")), quote(Surv(time, event)))
  fits <- list(function() fit("cox", formula, table), function() coxph(formula, table))
  stopifnot(all.equal(coef(fits[[1]]()), coef(fits[[2]]()), tolerance = 1e-6))
  ms <- 1000 * apply(replicate(rounds, sapply(fits, seconds_of)), 1, median)
  cat(sprintf("| %d x 10 | %.1f ms | %.1f ms | %.1f |\n", patients, ms[1], ms[2], ms[2] / ms[1]))
}

words <- commandArgs(TRUE)
if (length(words) > 0) {
  time_task(words[1], words[-1])
} else {
  library(survival)
  cat("| Cox | prognosa | coxph | times faster |\n|---|---|---|---|\n")
  time_cox(200, 201)
  time_cox(50000, 11)
}
