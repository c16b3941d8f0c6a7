cohort <- simulate("lung", patients = 400)
fit("cox", Surv(time, event) ~ age + sex, cohort$patients)
model <- fit("landmark", Surv(time, event) ~ age + varying(albumin), cohort, at = "0:12m:1m")
plot(model)
