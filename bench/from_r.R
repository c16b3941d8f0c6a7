# Times each task from R beside the command line on the same files, and Cox fits in memory beside coxph.
# Run it with `r/dev bench`. The two sides take turns, and each figure is a median. The command's is that of its whole
# process, less what R takes to launch an empty one.
suppressMessages({
  library(survival)
  library(prognosa)
})

seconds_of <- function(work) {
  start <- Sys.time()
  work()
  as.numeric(Sys.time() - start, units = "secs")
}

# As many rounds as fit in about four seconds, from 5 to 201.
side_by_side <- function(first, second) {
  rounds <- min(201, max(5, 4 %/% (seconds_of(first) + seconds_of(second))))
  apply(replicate(rounds, c(seconds_of(first), seconds_of(second))), 1, median)
}

print_row <- function(job, patients, seconds) {
  cat(sprintf(
    "| %s | %s | %.1f | %.1f | %.2f |\n",
    job, format(patients, big.mark = ","), 1000 * seconds[1], 1000 * seconds[2], seconds[1] / seconds[2]
  ))
}

job <- function(task, ..., r_function = task) {
  given <- list(...)
  is_option <- nzchar(c(names(given), character(length(given)))[seq_along(given)])
  flags <- sprintf("--%s=%s", chartr("_", "-", names(given)[is_option]), given[is_option])
  words <- shQuote(c(task, unlist(given[!is_option]), flags))
  if (task == "predict") given[[1]] <- call("read_model", given[[1]])
  if (task == "simulate") names(given)[2] <- "folder"
  list(
    name = if (task == "fit") paste(task, given[[1]]) else task,
    from_r = function() suppressMessages(suppressWarnings(do.call(r_function, given))),
    from_shell = function() stopifnot(system2("prognosa", words, stdout = FALSE, stderr = FALSE) == 0)
  )
}

jobs_for <- function(patients) {
  terms <- "age + sex + albumin + ecog"
  writeLines(c(
    'data = "cohort"', sprintf('terms = "%s"', terms), 'horizons = "6m"', "bootstrap = 200",
    "[[model]]", 'family = "cox"'
  ), "study.toml")
  list(
    job("simulate", "lung", "cohort", patients = patients),
    job("check", "cohort"),
    job("init", "cohort", output = "new.toml"),
    job("km", "cohort", by = "sex"),
    job("snapshots", "cohort", terms = terms, at = "0:12m:1m"),
    job("fit", "cox", "cohort", terms = terms),
    job("fit", "landmark", "cohort", terms = "age + sex + varying(albumin)", at = "0:12m:1m", output = "lung.model"),
    job("describe", "lung.model", r_function = "describe_model"),
    job("predict", "lung.model", "cohort", horizons = "1m,3m,6m"),
    job("evaluate", "lung.model", "cohort", horizons = "6m", at = "0,6m", bootstrap = 200),
    job("explain", "lung.model", "cohort", horizons = "6m"),
    job("recalibrate", "lung.model", "cohort", horizons = "6m", at = "0", output = "local.model"),
    job("compare", "cohort", models = "cox,logistic", terms = terms, horizons = "6m", at = "0", bootstrap = 200),
    job("run", "study.toml"),
    job("trajectories", "cohort", measure = "albumin")
  )
}

# Without what the last round left, which `init` would refuse and `run` resume from.
afresh <- function(work) {
  function() {
    unlink(c("new.toml", "study-results", "prognosa-demo"), recursive = TRUE)
    work()
  }
}

time_job <- function(one, patients) {
  launch <- median(replicate(11, seconds_of(function() system2("true", stdout = FALSE, stderr = FALSE))))
  print_row(one$name, patients, side_by_side(afresh(one$from_r), afresh(one$from_shell)) - c(0, launch))
}

setwd(tempdir())
Sys.unsetenv("LD_LIBRARY_PATH") # R's own would slow the command's start
cat("| task | patients | R, ms | command line, ms | ratio |\n|---|---|---|---|---|\n")
for (patients in c(500, 20000)) {
  for (one in jobs_for(patients)) time_job(one, patients)
}
time_job(job("demo", "prognosa-demo", r_function = "run_demo"), 312)

cat("\n| job | patients | prognosa, ms | coxph, ms | ratio |\n|---|---|---|---|---|\n")
for (patients in c(200, 50000)) {
  table <- simulate("flat", patients = patients, covariates = 10)$patients
  formula <- reformulate(setdiff(names(table), c("patient_id", "time", "event")), quote(Surv(time, event)))
  stopifnot(all.equal(coef(fit("cox", formula, table)), coef(coxph(formula, table)), tolerance = 1e-6))
  seconds <- side_by_side(function() fit("cox", formula, table), function() coxph(formula, table))
  print_row("Cox, 10 terms", patients, seconds)
}
