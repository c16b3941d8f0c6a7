# The tables under the column names that broom's users expect.

# nolint start: object_name_linter. The arguments' names are the generic's conventions.
tidy.prognosa_model <- function(x, exponentiate = FALSE, conf.level = 0.95, ...) {
  # nolint end
  table <- x[["coefficients"]]
  if (is.null(table)) {
    return(NextMethod())
  }
  if (!is.null(table$se)) table[c("lower", "upper")] <- as.data.frame(stats::confint(x, level = conf.level))
  scaled <- intersect(c("estimate", "lower", "upper"), names(table))
  if (exponentiate) table[scaled] <- exp(table[scaled])
  kept <- intersect(c("horizon", "period", "term", "estimate", "se", "p", "lower", "upper"), names(table))
  with_tidy_names(table[kept])
}

tidy.prognosa_result <- function(x, ...) with_tidy_names(as.data.frame(x))

glance.prognosa_model <- function(x, ...) model_table(x, "summary")

with_tidy_names <- function(table) {
  tidy_names <- c(se = "std.error", p = "p.value", lower = "conf.low", upper = "conf.high")
  renamed <- names(table) %in% names(tidy_names)
  names(table)[renamed] <- tidy_names[names(table)[renamed]]
  table
}
