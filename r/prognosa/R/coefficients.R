# R's usual views of a regression model's tables.

model_table <- function(model, name) {
  table <- model[[name]]
  if (is.null(table)) {
    refuse("this model has no table '", name, "'. It has ", toString(names(tables_of(model))), ".")
  }
  table
}

# A coefficient is named by its term and, where the model has several, by its horizon or period.
coefficient_names <- function(table, terms = table$term) {
  terms <- as.character(terms)
  for (block in intersect(c("horizon", "period"), names(table))) {
    if (length(unique(table[[block]])) > 1) terms <- sprintf("%s [%s %.10g]", terms, block, table[[block]])
  }
  terms
}

coef.prognosa_model <- function(object, ...) {
  table <- model_table(object, "coefficients")
  stats::setNames(as.double(table$estimate), coefficient_names(table))
}

# Coefficients of different horizons or periods come from separate fits, so their covariance is not known.
vcov.prognosa_model <- function(object, ...) {
  names <- names(stats::coef(object))
  covariance <- matrix(NA_real_, length(names), length(names), dimnames = list(names, names))
  if (length(names) == 0) {
    return(covariance)
  }
  table <- model_table(object, "covariance")
  covariance[cbind(coefficient_names(table), coefficient_names(table, table$versus))] <- table$covariance
  covariance
}

confint.prognosa_model <- function(object, parm, level = 0.95, ...) {
  if (!is.numeric(level) || length(level) != 1 || !isTRUE(level > 0 && level < 1)) {
    refuse("level must be between 0 and 1, such as 0.95.")
  }
  table <- model_table(object, "coefficients")
  if (is.null(table$se)) refuse("this model's coefficients have no intervals.")
  tails <- c(1 - level, 1 + level) / 2
  limits <- cbind(table$lower, table$upper)
  if (level != 0.95) {
    if (!isTRUE(all.equal(table$upper - table$estimate, stats::qnorm(0.975) * table$se))) {
      refuse("this model's intervals are not normal ones, so they come only at level 0.95.")
    }
    limits <- table$estimate + outer(table$se, stats::qnorm(tails))
  }
  dimnames(limits) <- list(coefficient_names(table), paste(signif(100 * tails, 4), "%"))
  if (missing(parm)) limits else limits[parm, , drop = FALSE]
}

one_fit <- function(model) {
  summary <- model_table(model, "summary")
  if (nrow(summary) != 1) refuse("this model is a fit for each horizon. Its table 'summary' has their figures.")
  summary
}

# The core gives an AIC only where one is valid. Elsewhere `df` is missing, and so is R's AIC.
logLik.prognosa_model <- function(object, ...) {
  summary <- one_fit(object)
  if (is.null(summary[["loglik"]])) refuse("this kind of model has no log-likelihood.")
  df <- round((summary[["aic"]] %||% NA_real_) / 2 + summary$loglik)
  structure(summary$loglik, df = df, nobs = stats::nobs(object), class = "logLik")
}

# Rows for a logistic model, as for glm, and otherwise deaths, as for coxph.
nobs.prognosa_model <- function(object, ...) {
  one_fit(object)[[if ("(intercept)" %in% object[["coefficients"]]$term) "snapshots" else "deaths"]]
}
