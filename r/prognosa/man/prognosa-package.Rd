\name{prognosa-package}
\alias{prognosa-package}
\alias{prognosa}
\alias{prognosa-options}
\title{Near-term survival prediction}
\description{
Each task of the \command{prognosa} command is a function here, with the same options and the same numbers. Start
with \code{\link{check}}, \code{\link[=fit.character]{fit}} and \code{\link{compare}}.
It is a research tool, not a medical device.
}
\section{Options}{
An option takes the text that the command line takes, or an R value.
\tabular{ll}{
  durations \tab days, a \code{difftime}, or text such as \code{"6m"} or \code{"0:12m:1m"} \cr
  lists \tab a vector: \code{metrics = c("auc", "ipa")} \cr
  conditions and changes \tab a named vector: \code{where = c(split = "train")} \cr
  terms \tab a one-sided formula: \code{censoring = ~ age + sex} \cr
  files \tab a path or, for a table or model, the object itself
}
Random draws follow the option \code{seed}, and not \code{set.seed}.
}
\section{Conditions}{
Bad input is an error of class \code{prognosa_input_error}, and every error of a task is a \code{prognosa_error}.
Warnings are of class \code{prognosa_warning}, and notes are messages of class \code{prognosa_message}.

Progress shows in an interactive session, unless \code{options(prognosa.progress = FALSE)} is set. An interrupt stops a task.
}
\examples{
cohort <- simulate("lung", patients = 400)
tryCatch(fit("cox", ~ agee, cohort), prognosa_input_error = conditionMessage)
}
