\name{prognosa-model}
\alias{prognosa-model}
\alias{coef.prognosa_model}
\alias{vcov.prognosa_model}
\alias{confint.prognosa_model}
\alias{logLik.prognosa_model}
\alias{nobs.prognosa_model}
\alias{tidy}
\alias{tidy.prognosa_model}
\alias{glance}
\alias{glance.prognosa_model}
\title{Models}
\description{
A model is a \link[=prognosa-result]{result} that can predict. It holds no patient's row, and survives \code{saveRDS}.
}
\usage{
\method{coef}{prognosa_model}(object, ...)
\method{vcov}{prognosa_model}(object, ...)
\method{confint}{prognosa_model}(object, parm, level = 0.95, ...)
\method{logLik}{prognosa_model}(object, ...)
\method{nobs}{prognosa_model}(object, ...)
\method{tidy}{prognosa_model}(x, exponentiate = FALSE, conf.level = 0.95, ...)
\method{glance}{prognosa_model}(x, ...)
}
\arguments{
  \item{object, x}{A model from \code{\link[=fit.character]{fit}}.}
  \item{parm}{The names or places of some coefficients.}
  \item{level, conf.level}{The level of the intervals.}
  \item{exponentiate}{Whether to give ratios, and not their logs.}
  \item{...}{Not used.}
}
\details{
Where a model has several horizons or periods, a coefficient's name says which. Each is fitted apart, so \code{vcov} is
\code{NA} between them. Varying effects are in the table \code{effects}, and not among the coefficients.
In R, \code{fit} gives the table \code{covariance} unless that option is \code{FALSE}.

\code{nobs} counts deaths, as it does for \code{coxph}, but for a logistic model rows, as for \code{glm}. \code{BIC}
follows it, where the table \code{summary} always counts deaths. \code{AIC} is \code{NA} for a pooled or penalised model, where it is not valid.
}
\value{As for other models in R. \code{tidy} and \code{glance} give data frames.}
\examples{
model <- fit("cox", Surv(time, event) ~ age + sex, simulate("lung", patients = 400))
coef(model)
confint(model)
AIC(model)
tidy(model, exponentiate = TRUE)
}
