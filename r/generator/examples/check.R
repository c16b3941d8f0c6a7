cohort <- simulate("lung", patients = 400)
check(cohort)
