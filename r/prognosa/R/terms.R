# The right side of a formula, as the text that the core reads.

right_side <- function(formula) formula[[length(formula)]]

is_call_to <- function(expression, names) {
  is.call(expression) && as.character(without_package(expression[[1]]))[1] %in% names
}

without_package <- function(name) if (is.call(name) && identical(name[[1]], quote(`::`))) name[[3]] else name

# The parts of a sum, named by their signs. A loop, since a long sum nests deeper than R lets a function recurse.
summands <- function(sum) {
  parts <- list()
  signs <- character()
  while (is_call_to(sum, c("+", "-")) && length(sum) == 3) {
    parts[[length(parts) + 1]] <- sum[[3]]
    signs[length(parts)] <- as.character(sum[[1]])
    sum <- sum[[2]]
  }
  stats::setNames(rev(c(parts, list(sum))), rev(c(signs, "+")))
}

terms_text <- function(parts) {
  if (length(parts) == 0) {
    return("1")
  }
  texts <- vapply(parts, term_text, "")
  paste(c(if (names(parts)[1] == "-") "-", texts[1], rbind(names(parts), texts)[, -1]), collapse = " ")
}

term_text <- function(term) {
  text <- deparse1(in_core_spelling(term), collapse = " ", backtick = TRUE, control = "digits17")
  if (is.call(term)) gsub("`\\\\001([^`]*)`", "\\1", text) else text
}

# R cannot parse count(chemo, 90d), so a duration is typed in quotes. It is marked here, and `term_text` bares it.
in_core_spelling <- function(term) {
  if (!is.call(term)) {
    return(term)
  }
  term[[1]] <- without_package(term[[1]])
  takes_levels <- is_call_to(term, c("==", "!=", "%in%", "c", "relevel", "factor", "ifelse"))
  for (i in seq_along(term)[-1]) {
    if (is.call(term[[i]])) {
      term[[i]] <- in_core_spelling(term[[i]])
    } else if (!takes_levels && is.character(term[[i]]) && grepl("^[0-9.]+[dwmy]$", term[[i]])) {
      term[[i]] <- as.name(paste0("\001", term[[i]]))
    }
  }
  term
}

# The options that a formula's right side stands for, in a task that has these keywords.
right_side_options <- function(parts, keywords) {
  if ("terms" %in% keywords) {
    is_stratum <- vapply(parts, is_call_to, NA, "strata") & names(parts) == "+"
    c(list(terms = terms_text(parts[!is_stratum])), if (any(is_stratum)) list(strata = stratum(parts[is_stratum])))
  } else if (length(parts) == 1 && identical(parts[[1]], 1)) {
    list()
  } else if ("by" %in% keywords) {
    if (length(parts) == 1 && is_call_to(parts[[1]], "strata")) parts <- as.list(parts[[1]])[-1]
    list(by = one_column(parts, "the right side of this formula"))
  } else {
    refuse("here a formula gives only the outcome. End it in ~ 1.")
  }
}

stratum <- function(calls) {
  one_column(unlist(lapply(calls, function(call) as.list(call)[-1])), "strata()")
}

one_column <- function(parts, place) {
  if (length(parts) != 1 || !is.name(parts[[1]])) {
    refuse(place, " must be the name of one column. To cross several, make a column with interaction().")
  }
  as.character(parts[[1]])
}
