cohort <- simulate("lung", patients = 400)
head(snapshots(~ age + albumin + slope(albumin, "6m"), cohort, at = c(0, 90)))
