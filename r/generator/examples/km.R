cohort <- simulate("lung", patients = 400)
curves <- km(Surv(time, event) ~ sex, cohort)
curves$medians
plot(curves)
