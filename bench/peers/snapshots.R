# The latest value of every measurement at 13 monthly landmarks, written as CSV. Run from this folder.
source("timing.R")
patients <- read_cohort_table("patients")
records <- read_cohort_table("measurements")
month <- 30.4375

# Keeping each month's last record and carrying it forward is faster than a rolling join of every record.
seconds <- seconds_of({
  records <- records[time <= 12 * month]
  records[, step := pmax(0L, as.integer(ceiling(time / month)))]
  setorder(records, patient_id, time)
  latest <- dcast(unique(records, by = c("patient_id", "step", "name"), fromLast = TRUE), patient_id + step ~ name)
  grid <- patients[, .(step = 0:12, time = time - 0:12 * month, event), patient_id][time > 0]
  snapshots <- latest[grid, on = c("patient_id", "step")]
  is_first <- snapshots$step == 0
  for (lab in setdiff(names(latest), c("patient_id", "step"))) {
    values <- snapshots[[lab]]
    values[is_first & is.na(values)] <- Inf # stops a value from reaching the next patient
    values <- nafill(values, "locf")
    set(snapshots, j = lab, value = fifelse(values == Inf, NA_real_, values))
  }
  fwrite(snapshots, tempfile(fileext = ".csv"))
})
print_job("snapshots", "data.table", seconds, mean_albumin = snapshots[step == 6, mean(albumin, na.rm = TRUE)])
