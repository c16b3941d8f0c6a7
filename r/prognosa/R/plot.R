plot.prognosa_result <- function(x, which = NULL, ...) {
  charts <- list(
    effects = plot_effects, coefficients = plot_coefficients, survival = plot_survival, metrics = plot_metrics,
    calibration = plot_calibration, cluster_curves = plot_trajectories, importance = plot_importance,
    permutation_importance = plot_permutation_importance, weights = plot_weights, learning = plot_learning
  )
  available <- intersect(names(charts), names(Filter(nrow, tables_of(x))))
  if (length(available) == 0) refuse("this result has no table that plot() draws.")
  which <- which %||% (if (!is_model(x) && "metrics" %in% available) "metrics" else available[1])
  if (!is_string(which) || !which %in% available) refuse("which must be one of: ", toString(available), ".")
  charts[[which]](x, ...)
  invisible(x)
}

plot_coefficients <- function(x, ...) {
  table <- x$coefficients[x$coefficients$term != "(intercept)", ]
  names <- row_labels(table, c("model", "horizon", "period"), table$term)
  draw_intervals(names, table$estimate, table$lower, table$upper, "Coefficient", reference = 0, ...)
}

plot_effects <- function(x, ...) {
  table <- x$effects
  across <- if (is.null(table$at)) "time" else "at"
  draw_panels(table, row_labels(table, "model", table$term), function(rows, term) {
    groups <- sub("period", "period from day", row_labels(rows, "period"))
    draw_curves(rows[[across]], rows$estimate, rows$lower, rows$upper, groups, list(
      xlab = if (across == "at") "Days from the index date" else "Days of follow-up", ylab = "Effect", main = term
    ), ...)
    graphics::abline(h = 0, lty = "dotted")
  })
}

plot_survival <- function(x, ...) {
  table <- x$curves
  draw_curves(table$time, table$estimate, table$lower, table$upper, table$group, list(
    xlab = "Days from the index date", ylab = "Survival", ylim = c(0, 1)
  ), steps = TRUE, ...)
}

plot_metrics <- function(x, metrics = NULL, ...) {
  table <- x$metrics[!is.na(x$metrics$estimate), ]
  usual <- intersect(c("auc", "ipa"), table$metric)
  table <- table[table$metric %in% (metrics %||% (if (length(usual) > 0) usual else table$metric)), ]
  if (nrow(table) == 0) refuse("none of these metrics has a value.")
  draw_panels(table, table$metric, function(rows, metric) {
    if (length(unique(rows$at)) > 3) {
      groups <- row_labels(rows, c("group", "horizon"), rows$model)
      draw_curves(rows$at, rows$estimate, rows$lower, rows$upper, groups, list(
        xlab = "Days from the index date", ylab = metric
      ), ...)
    } else {
      names <- row_labels(rows, c("group", "at", "horizon"), rows$model)
      draw_intervals(names, rows$estimate, rows$lower, rows$upper, metric, ...)
    }
  })
}

plot_calibration <- function(x, ...) {
  table <- x$calibration
  groups <- row_labels(table, c("group", "at", "horizon"), table$model)
  draw_curves(table$predicted, table$observed, table$lower, table$upper, groups, list(
    xlab = "Predicted risk", ylab = "Observed risk"
  ), ...)
  graphics::abline(0, 1, lty = "dotted")
}

plot_trajectories <- function(x, ...) {
  table <- x$cluster_curves
  draw_curves(table$time, table$mean, table$p25, table$p75, table$cluster, list(
    xlab = if (x$summary$align == "death") "Days to death" else "Days to the latest visit", ylab = x$summary$values
  ), ...)
}

plot_importance <- function(x, ...) {
  table <- x$importance
  draw_intervals(row_labels(table, c("model", "horizon"), table$term), table$gain, NULL, NULL, "Gain", ...)
}

plot_permutation_importance <- function(x, ...) {
  table <- x$permutation_importance
  names <- row_labels(table, c("model", "at", "horizon"), table$term)
  draw_intervals(names, table$ipa_lost, table$lower, table$upper, "IPA lost", reference = 0, ...)
}

plot_weights <- function(x, ...) draw_intervals(x$weights$member, x$weights$weight, NULL, NULL, "Weight", ...)

plot_learning <- function(x, ...) {
  table <- x$learning
  step <- intersect(c("epoch", "round"), names(table))[1]
  groups <- row_labels(table, c("model", "member", "horizon"))
  draw_curves(table[[step]], table$loss, NULL, NULL, groups, list(xlab = step, ylab = "Loss"), ...)
}

# Tells rows apart by those of `columns` that vary.
row_labels <- function(table, columns, labels = NULL) {
  for (name in intersect(columns, names(table))) {
    values <- table[[name]]
    if (length(unique(values)) < 2) next
    spelt <- if (is.numeric(values)) paste(name, signif(values, 4)) else values
    labels <- if (is.null(labels)) spelt else ifelse(is.na(values), labels, paste0(labels, ", ", spelt))
  }
  labels %||% character(nrow(table))
}
