# Base graphics. The user's `...` goes to the frame, and replaces its defaults.

draw_frame <- function(x, y, defaults, ...) {
  if (!any(is.finite(x)) || !any(is.finite(y))) refuse("there are no values to draw.")
  given <- list(...)
  limits <- list(x = range(x, finite = TRUE), y = range(y, finite = TRUE), type = "n")
  do.call(graphics::plot.default, c(limits, given, defaults[setdiff(names(defaults), names(given))]), quote = TRUE)
}

draw_panels <- function(table, panels, draw) {
  names <- unique(panels)
  if (length(names) > 1) {
    before <- graphics::par(mfrow = rev(grDevices::n2mfrow(min(length(names), 6))))
    on.exit(graphics::par(before))
  }
  for (name in names) draw(table[panels == name, ], name)
}

draw_intervals <- function(names, estimate, lower, upper, axis, reference = NULL, ...) {
  margins <- graphics::par("mai")
  margins[2] <- min(max(graphics::strwidth(names, "inches"), 0) + 0.3, graphics::par("fin")[1] / 2)
  before <- graphics::par(mai = margins)
  on.exit(graphics::par(before))
  places <- rev(seq_along(names))
  draw_frame(c(estimate, lower, upper, reference), c(0.5, places + 0.5), list(xlab = axis, ylab = "", yaxt = "n"), ...)
  graphics::axis(2, places, names, las = 1, tick = FALSE)
  graphics::abline(v = reference, lty = "dotted")
  if (!is.null(lower)) graphics::segments(lower, places, upper, places)
  graphics::points(estimate, places, pch = 19)
}

draw_curves <- function(x, y, lower, upper, groups, defaults, steps = FALSE, ...) {
  draw_frame(x, c(y, lower, upper), defaults, ...)
  names <- unique(groups)
  colours <- grDevices::hcl.colors(max(2, length(names)), "Dark 3")
  for (g in seq_along(names)) {
    rows <- which(groups %in% names[g])
    rows <- rows[order(x[rows])]
    across <- if (steps) rep(rows, each = 2)[-1] else rows
    up <- if (steps) rep(rows, each = 2)[-2 * length(rows)] else rows
    known <- which(is.finite(lower[up]) & is.finite(upper[up]))
    graphics::polygon(
      c(x[across][known], rev(x[across][known])), c(lower[up][known], rev(upper[up][known])),
      col = grDevices::adjustcolor(colours[g], 0.15), border = NA
    )
    graphics::lines(x[across], y[up], type = if (length(across) > 1) "l" else "p", col = colours[g], lwd = 2)
  }
  if (length(names) > 1) graphics::legend("topright", legend = names, col = colours, lwd = 2, bty = "n")
}
