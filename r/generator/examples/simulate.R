cohort <- simulate("lung", patients = 400, seed = 7)
head(cohort$measurements)
