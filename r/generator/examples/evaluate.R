cohort <- simulate("lung", patients = 400)
model <- fit("cox", Surv(time, event) ~ age + albumin, cohort, where = c(split = "train"))
evaluate(model, cohort, where = c(split = "test"), horizons = "6m", metrics = c("auc", "ipa"))
