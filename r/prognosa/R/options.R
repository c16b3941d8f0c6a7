# An option's value in R, as the text that the command line takes. `form` is its kind in `declarations`.
option_text <- function(value, keyword, form) {
  if (inherits(value, "formula")) {
    if (length(value) == 3) refuse(keyword, " takes a formula with no left side, such as ~ age + sex.")
    return(as_utf8(terms_text(summands(right_side(value))), keyword))
  }
  if (form == "flag" && !isTRUE(value) && !isFALSE(value)) refuse(keyword, " must be TRUE or FALSE.")
  items <- if (is.list(value) && !is.object(value)) {
    vapply(value, function(item) paste(item_texts(item, keyword), collapse = ":"), "", USE.NAMES = FALSE)
  } else {
    item_texts(value, keyword)
  }
  if (length(items) == 0) refuse(keyword, " is empty. Give it a value, or NULL for its default.")
  if (form %in% c("pair", "pairs") && !is.null(names(value))) {
    items <- paste0(as_utf8(names(value), keyword), ifelse(nzchar(names(value)), "=", ""), items)
  }
  if (length(items) > 1 && !form %in% c("list", "pairs", "terms")) refuse(keyword, " takes one value.")
  if (form == "path") items <- path.expand(items)
  paste(items, collapse = if (form == "terms") " + " else ",")
}

item_texts <- function(values, keyword) {
  if (!is.atomic(values) && !inherits(values, "POSIXlt")) {
    refuse(keyword, " cannot be a ", class(values)[1], ". Give numbers or text.")
  }
  if (anyNA(values)) refuse(keyword, " has a missing value. Take it out, or give NULL for the default.")
  plain <- plain_column(values, keyword)
  if (is.double(plain)) {
    number_texts(plain)
  } else if (is.logical(plain)) {
    tolower(plain)
  } else {
    attr(plain, "levels")[as.integer(plain)]
  }
}

# Short where that loses nothing.
number_texts <- function(numbers) {
  short <- sprintf("%.15g", numbers)
  ifelse(as.numeric(short) == numbers, short, sprintf("%.17g", numbers))
}
