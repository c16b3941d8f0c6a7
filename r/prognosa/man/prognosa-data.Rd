\name{prognosa-data}
\alias{prognosa-data}
\title{Cohorts as data frames}
\description{
A cohort is a data frame of patients, a list of data frames, or the path of a file or folder. A tibble or data.table is a data frame.
\tabular{ll}{
  \code{patients} \tab \code{patient_id}, \code{time}, \code{event} and any covariates \cr
  \code{measurements} \tab \code{patient_id}, \code{time}, \code{name}, \code{value} and perhaps \code{unit} \cr
  \code{events} \tab \code{patient_id}, \code{time} and \code{name}
}
Times are days from the index date. Results give \code{patient_id} in the type that it has here, or else the row's number.
}
\section{Columns}{
\describe{
  \item{factor}{Its first level is the reference. An ordered factor is coded in the same way, and not by polynomials.}
  \item{character}{Read as in a file: the first level in byte order is the reference, and text that is all numbers is numbers.}
  \item{logical}{The levels \code{false} and \code{true}.}
  \item{\code{Date}, \code{POSIXct}}{The date, in the column's own time zone.}
  \item{\code{difftime}}{Days, whatever its units.}
  \item{haven's labelled}{A factor if every value has a label, and numbers if none has. Declared missing values are missing.}
}
Any other column, such as a list or one that is labelled in part, is left out with a warning.
}
\examples{
patients <- data.frame(
  patient_id = c("a", "b"), index_date = as.Date("2020-01-01"),
  death_date = as.Date(c("2020-03-01", NA)), last_date = as.Date(c("2020-03-01", "2021-01-01"))
)
snapshots(~1, patients)
}
