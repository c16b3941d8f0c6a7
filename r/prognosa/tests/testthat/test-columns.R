test_that("a factor keeps its reference, also if it is ordered or its levels are numbers", {
  data <- transform(lung, ecog = factor(ph.ecog, c(2, 9, 0, 1)), flag = age > 60)
  reference <- coef(coxph(Surv(time, status) ~ ecog + flag, droplevels(data)))
  for (ecog in list(data$ecog, as.ordered(data$ecog))) {
    data$ecog <- ecog
    model <- fit("cox", Surv(time, status) ~ ecog + flag, data)
    expect_equal(coef(model), stats::setNames(reference, c("ecog=0", "ecog=1", "flag=true")), tolerance = 1e-7)
  }
  shuffled <- transform(data, ecog = factor(ph.ecog, c(1, 0, 2)))
  expect_identical(predict(model, shuffled, horizons = 200), predict(model, data, horizons = 200))
})

test_that("text is one level in any encoding", {
  data <- transform(lung, site = ifelse(sex == 1, "Bern", "Z\u00fcrich"))
  data$site[1:80] <- iconv(data$site[1:80], "UTF-8", "latin1")
  expect_named(coef(expect_as_coxph(Surv(time, status) ~ site, data)), "site=Z\u00fcrich")
  data$site[1] <- rawToChar(as.raw(c(0x5a, 0xfc)))
  expect_refusal(fit("cox", Surv(time, status) ~ site, data), "unknown encoding")
})

test_that("dates, times and spans are days", {
  start <- as.Date("2020-01-01") + seq_len(nrow(lung))
  dated <- data.frame(age = lung$age, index_date = start, last_date = start + lung$time)
  dated$death_date <- replace(dated$last_date, lung$status == 1, NA)
  model <- fit("cox", Surv(time, status) ~ age, lung)
  risks <- function(model) predict(model, lung["age"], horizons = as.difftime(26, units = "weeks"))
  expect_equal(risks(model)$horizon[1], 182)
  expect_equal(risks(fit("cox", ~age, dated)), risks(model))
  expect_equal(risks(fit("cox", Surv(last_date - index_date, !is.na(death_date)) ~ ., dated)), risks(model))
  expect_equal(risks(fit("cox", Surv(as.difftime(time * 24, units = "hours"), status) ~ age, lung)), risks(model))
  dated$index_date <- as.POSIXct(paste(start, "00:30"), tz = "Asia/Tokyo")
  expect_equal(risks(fit("cox", ~age, dated)), risks(model))
  expect_refusal(fit("cox", Surv(last_date, !is.na(death_date)) ~ age, dated), "days or a difftime")
  expect_refusal(fit("cox", Surv(time, status) ~ ., cbind(lung, seen = start)), "'seen' is a date")
  expect_as_coxph(Surv(time, status) ~ . - seen, cbind(lung, seen = start))
})

test_that("labelled columns are levels or numbers, and never a guess", {
  skip_if_not_installed("haven")
  data <- lung
  data$status <- haven::labelled(lung$status, c(Censored = 1, Died = 2))
  data$sex <- haven::labelled(lung$sex, c(woman = 2, man = 1))
  data$age <- haven::labelled_spss(replace(lung$age, 1, 999), c(unknown = 999), na_values = 999)
  expect_warning(model <- fit("cox", Surv(time, status) ~ age + sex, data), class = "prognosa_warning")
  expected <- coef(coxph(Surv(time, status) ~ age + sex, lung[-1, ]))
  expect_equal(coef(model), stats::setNames(expected, c("age", "sex=woman")), tolerance = 1e-7)
  data$age <- haven::labelled(replace(lung$age, 1, 999), c(unknown = 999))
  expect_warning(expect_refusal(fit("cox", Surv(time, status) ~ age, data), "age"), "only some")
})

test_that("tibbles and data.tables are read, and left as they were", {
  skip_if_not_installed("tibble")
  skip_if_not_installed("data.table")
  expect_as_coxph(Surv(time, status == 2) ~ ., tibble::as_tibble(lung))
  table <- data.table::as.data.table(lung)
  expect_as_coxph(Surv(time, status == 2) ~ ., table)
  expect_equal(table, data.table::as.data.table(lung))
})

test_that("a matrix of one column is numbers, and a list is left out", {
  data <- lung
  data$age <- scale(data$age)
  data$notes <- as.list(data$sex)
  expect_warning(expect_as_coxph(Surv(time, status) ~ age, data), "'notes' is left out")
})

test_that("ids come back as they went in", {
  skip_if_not_installed("bit64")
  model <- fit("cox", Surv(time, status) ~ age, lung)
  kinds <- list(
    c(7L, 100000L, 3L), c(1e5, 1e15 + 1, 2.5), c("007", " 7", "b"), factor(c("z", "a", "k"), c("k", "z", "a", "none")),
    bit64::as.integer64(c("9007199254740993", "9007199254740992", "1"))
  )
  for (ids in kinds) {
    expect_identical(predict(model, data.frame(patient_id = ids, age = 60:62), horizons = 90)$patient_id, ids)
  }
  expect_identical(predict(model, data.frame(age = 60:62), horizons = 90)$patient_id, 1:3)
  expect_identical(predict(model, data.frame(mrn = 9:7, age = 60:62), horizons = 90, id_column = "mrn")$patient_id, 9:7)
})

test_that("a list must name its tables", {
  expect_refusal(check(list(patients = cohort$patients, labs = cohort$measurements)), "'labs'")
  expect_refusal(check(as.matrix(lung)), "must be a data frame")
})
