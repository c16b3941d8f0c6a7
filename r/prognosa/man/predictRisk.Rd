\name{predictRisk.prognosa_model}
\alias{predictRisk.prognosa_model}
\title{Risks as a matrix, for riskRegression}
\description{
Lets \code{riskRegression::Score} take a model, with or without cross-validation. The outcome in \code{newdata} is never read.
}
\usage{
\method{predictRisk}{prognosa_model}(
  object, newdata, times = NULL, at = 0, id_column = "patient_id", ...
)
}
\arguments{
  \item{object}{A \link[=prognosa-model]{model}.}
  \item{newdata}{A data frame of patients, or a list with their records too. For a model that needs records, give
    \code{Score} the matrix that this returns.}
  \item{times}{The horizons, in days.}
  \item{at}{The time of prediction.}
  \item{id_column}{The column that links records to patients.}
  \item{...}{Not used.}
}
\value{
A matrix with a row for each patient and a column for each of \code{times}, both in the order given. For a model of a
yes-or-no column, a vector. Where there is no honest risk it is \code{NA}, with a warning.
}
\examples{
patients <- simulate("lung", patients = 400)$patients
model <- fit("cox", Surv(time, event) ~ age + sex, patients)
if (interactive()) riskRegression::predictRisk(model, head(patients), times = c(30, 180))
}
