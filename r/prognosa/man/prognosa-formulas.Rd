\name{prognosa-formulas}
\alias{prognosa-formulas}
\title{Formulas}
\description{
A formula gives the outcome on its left and the terms on its right. It needs no other package.
}
\section{The outcome}{
\code{Surv(time, event)} is worked out in the patients table. The event is logical, 0 and 1, or 1 and 2, of which the
second is death. \code{Surv(entry, time, event)} is late entry. With no left side, the outcome is the columns \code{time} and \code{event}.

A model remembers its outcome, and \code{evaluate} reads a new cohort in the same way, unless it is given
\code{formula = Surv(days, died) ~ 1}.
}
\section{The terms}{
R does not evaluate the right side. Its names are columns, measurements and events, and never variables of the session.
\tabular{ll}{
  as in R \tab \code{log}, \code{sqrt}, \code{factor}, \code{relevel}, \code{cut}, \code{I}, \code{rcs}, \code{a:b}, \code{a * b}, \code{. - x} \cr
  of records \tab \code{baseline}, \code{last}, \code{min}, \code{max}, \code{mean}, \code{sd}, \code{slope}, \code{count}, \code{since}, \code{history} \cr
  \code{varying(x)} \tab an effect that changes smoothly with time \cr
  \code{strata(x)} \tab a baseline hazard for each level, in a Cox model
}
A window is days, or a duration in quotes: \code{slope(albumin, "6m")}. The dot leaves out the outcome's columns.
In \code{\link{km}} the right side is the column of groups.
}
\examples{
cohort <- simulate("lung", patients = 400)
fit("cox", Surv(time, event == 1) ~ rcs(age, 3) + albumin + strata(sex), cohort)
}
