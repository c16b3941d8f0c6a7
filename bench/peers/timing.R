# What the R peers share. Each takes a cohort folder, and prints one JSON line for each job that it times.
suppressMessages({
  library(data.table)
  library(survival)
})
setDTthreads(2)

seconds_of <- function(work) system.time(work)[["elapsed"]]

reading <- new.env()
reading$seconds <- 0
read_cohort_table <- function(name) {
  reading$seconds <- reading$seconds + seconds_of(rows <- fread(file.path(commandArgs(TRUE)[1], paste0(name, ".csv"))))
  rows
}

in_parallel <- function(items, work, ...) parallel::mclapply(items, work, mc.cores = 2, ...)

print_job <- function(job, peer, seconds, ...) {
  fields <- list(job = job, peer = peer, seconds = seconds, read_seconds = reading$seconds, ...)
  writeLines(jsonlite::toJSON(fields, auto_unbox = TRUE, digits = 10))
}
