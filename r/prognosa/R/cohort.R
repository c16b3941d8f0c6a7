# A cohort is a path, or a named list of tables. A table is here a list of columns, so that a tibble or data.table
# is neither copied nor changed.

as_cohort <- function(data, keyword = "data") {
  if (is_string(data)) {
    return(data)
  }
  if (is.data.frame(data)) data <- list(patients = data)
  if (inherits(data, "prognosa_simulate")) data <- data[names(data) %in% cohort_tables]
  if (is.list(data)) data <- data[!vapply(data, is.null, NA)]
  if (!is.list(data) || !"patients" %in% names(data) || !all(vapply(data, is.data.frame, NA))) {
    refuse(keyword, " must be a data frame, a path, or a list of the data frames patients, measurements and events.")
  }
  unknown <- names(data)[!names(data) %in% c(cohort_tables, "truth", "planted") | duplicated(names(data))]
  if (length(unknown) > 0) {
    refuse(keyword, " has a table '", unknown[1], "'. Name them patients, measurements and events, each once.")
  }
  lapply(data[names(data) %in% cohort_tables], function(table) .subset(table, seq_along(table)))
}

cohort_tables <- c("patients", "measurements", "events")

is_string <- function(value) is.character(value) && length(value) == 1 && !is.na(value)

count_patients <- function(cohort) NROW(if (length(cohort$patients) > 0) cohort$patients[[1]])

# Names match as in a file: in any case, and `Patient ID` is `patient_id`.
find_column <- function(columns, name) {
  key <- function(text) gsub("[ _-]+", "_", tolower(trimws(text)))
  if (name %in% names(columns)) name else names(columns)[match(key(name), key(names(columns)))]
}

patient_ids <- function(cohort, id_column) {
  name <- find_column(cohort$patients, id_column %||% "patient_id")
  if (is.na(name)) seq_len(count_patients(cohort)) else cohort$patients[[name]]
}

# The places among `ids` of those that a task has given as text.
match_ids <- function(text, ids) {
  plain <- plain_column(ids, "patient_id")
  if (is.double(plain)) {
    return(match(as.numeric(text), plain))
  }
  spelt <- if (is.logical(plain)) tolower(plain) else attr(plain, "levels")[as.integer(plain)]
  places <- match(text, spelt)
  if (anyNA(places)) match(text, trimws(spelt, whitespace = "[\\h\\v]")) else places
}

# Ids go back in the type that they came in, so that results merge with the user's tables.
restore_ids <- function(tables, cohort, id_column) {
  lapply(tables, function(table) {
    if (is.character(table[["patient_id"]])) {
      ids <- patient_ids(cohort, id_column)
      places <- match_ids(table$patient_id, ids)
      if (!anyNA(places)) table$patient_id <- unname(ids[places])
    }
    table
  })
}
