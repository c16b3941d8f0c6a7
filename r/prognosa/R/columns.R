# R's kinds of column, as the three that the compiled code takes: doubles, logicals, and codes with UTF-8 levels.

plain_table <- function(columns) {
  names <- as_utf8(names(columns), "a column's name")
  rows <- NROW(if (length(columns) > 0) columns[[1]])
  plain <- Map(plain_column, columns, names)
  names(plain) <- names
  plain <- plain[!vapply(plain, is.null, NA)]
  if (any(lengths(plain) != rows)) refuse("the columns of a data frame differ in length. Make it again.")
  plain
}

# NULL for a column that has no one right reading. A task that names it then refuses.
plain_column <- function(values, name) {
  if (is.object(values)) values <- without_class(values, name)
  if (is.null(values)) {
    return(NULL)
  }
  if (NCOL(values) != 1 || !typeof(values) %in% c("double", "integer", "logical", "character")) {
    return(leave_out(name, "a cell is not one number or text."))
  }
  if (is.factor(values)) {
    levels <- levels(values)
    levels[is.na(levels)] <- "<NA>"
    structure(as.integer(values), levels = as_utf8(levels, paste("the column", name)), class = "factor")
  } else if (is.character(values)) {
    coded(as.vector(values), function(distinct) as_utf8(distinct, paste("the column", name)))
  } else if (is.logical(values)) {
    values
  } else {
    as.double(values)
  }
}

without_class <- function(values, name) {
  if (is.factor(values)) {
    values
  } else if (inherits(values, "Date")) {
    dates_as_text(values)
  } else if (inherits(values, "POSIXt")) {
    dates_as_text(as.Date(as.POSIXlt(values)))
  } else if (inherits(values, "difftime")) {
    days_of(values)
  } else if (inherits(values, "haven_labelled")) {
    labels_as_levels(values, name)
  } else if (inherits(values, "integer64") && requireNamespace("bit64", quietly = TRUE)) {
    as.character(values)
  } else if (all(class(values) %in% c("AsIs", "labelled", "glue", "numeric", "integer", "logical", "character"))) {
    unclass(values)
  } else {
    leave_out(name, paste0("its class, ", class(values)[1], ", has no known reading."))
  }
}

leave_out <- function(name, reason) {
  warn("the column '", name, "' is left out: ", reason, " To use it, make it numbers, text or a factor.")
  NULL
}

days_of <- function(span) as.numeric(span, units = "days")

dates_as_text <- function(dates) {
  distinct <- unique(dates)
  format(distinct, "%Y-%m-%d")[match(unclass(dates), unclass(distinct))]
}

coded <- function(values, spell) {
  distinct <- unique(values)
  distinct <- distinct[!is.na(distinct)]
  codes <- match(values, distinct)
  attr(codes, "levels") <- spell(distinct)
  codes
}

# The values under a haven column's labels, without those that it declares missing.
labelled_values <- function(column) {
  values <- as.vector(unclass(column))
  range <- attr(column, "na_range")
  values[values %in% attr(column, "na_values")] <- NA
  if (!is.null(range)) values[which(values >= range[1] & values <= range[2])] <- NA
  values
}

labels_as_levels <- function(column, name) {
  values <- labelled_values(column)
  labels <- sort(attr(column, "labels", exact = TRUE))
  has_label <- values[!is.na(values)] %in% labels
  if (!any(has_label)) {
    values
  } else if (all(has_label)) {
    factor(values, labels, names(labels))
  } else {
    leave_out(name, "only some of its values have labels, so they could be amounts or codes.")
  }
}

as_utf8 <- function(text, place) {
  text <- as.character(text)
  encoding <- Encoding(text)
  native <- which(encoding == "unknown" & !l10n_info()[["UTF-8"]])
  converted <- iconv(text[native], "", "UTF-8")
  text[native[!is.na(converted)]] <- converted[!is.na(converted)]
  text[encoding == "latin1"] <- enc2utf8(text[encoding == "latin1"])
  if (!all(validUTF8(text))) {
    refuse(place, " has text in an unknown encoding. Declare it with Encoding(), or convert it with iconv().")
  }
  if (length(text) > 0) Encoding(text) <- "UTF-8"
  text
}
