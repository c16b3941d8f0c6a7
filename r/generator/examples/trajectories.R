cohort <- simulate("lung", patients = 400)
plot(trajectories(cohort, measure = "albumin", worse = "low"))
