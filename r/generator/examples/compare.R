cohort <- simulate("lung", patients = 400)
compare(~ age + albumin, cohort, models = c("cox", "logistic"), horizons = "6m", at = 0, bootstrap = 100)
