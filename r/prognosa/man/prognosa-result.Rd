\name{prognosa-result}
\alias{prognosa-result}
\alias{print.prognosa_result}
\alias{summary.prognosa_result}
\alias{plot.prognosa_result}
\alias{as.data.frame.prognosa_result}
\alias{tidy.prognosa_result}
\title{Results}
\description{
A result is a named list of data frames: the tables that the command line gives. \code{print} shows the main ones, and
\code{summary} all. \code{as.data.frame} gives the leading one, and \code{tidy} gives it under broom's column names.
}
\usage{
\method{print}{prognosa_result}(x, rows = 20, ...)
\method{summary}{prognosa_result}(object, ...)
\method{plot}{prognosa_result}(x, which = NULL, ...)
\method{as.data.frame}{prognosa_result}(x, ...)
\method{tidy}{prognosa_result}(x, ...)
}
\arguments{
  \item{x, object}{A result or a model.}
  \item{rows}{The most rows to show of a table.}
  \item{which}{The table to draw: \code{"effects"}, \code{"coefficients"}, \code{"survival"}, \code{"metrics"},
    \code{"calibration"}, \code{"cluster_curves"}, \code{"importance"}, \code{"permutation_importance"},
    \code{"weights"} or \code{"learning"}.}
  \item{...}{For \code{plot}, arguments of \code{\link[graphics]{plot.default}}, and \code{metrics}, the names of those to draw.}
}
\details{Bands are 95\% intervals, except that those of trajectories are quartiles.}
\value{\code{print} and \code{plot} give \code{x}, and \code{summary} a list of data frames.}
\examples{
curves <- km(~sex, simulate("lung", patients = 400))
names(curves)
plot(curves, main = "Survival by sex")
}
