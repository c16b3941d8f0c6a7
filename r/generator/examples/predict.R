cohort <- simulate("lung", patients = 400)
model <- fit("cox", Surv(time, event) ~ age + albumin, cohort, where = c(split = "train"))
head(predict(model, cohort, horizons = c(30, 180)))
