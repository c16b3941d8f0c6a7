\name{read_model}
\alias{read_model}
\alias{write_model}
\title{Read and write a model file}
\description{
The file is that of the command line and of Python. It has what prediction needs, and none of the fit's tables, so
use \code{saveRDS} to keep \code{coef} and the like. \code{write_model} replaces nothing but another model.
}
\usage{
read_model(path)
write_model(model, path)
}
\arguments{
  \item{path}{The file of a fitted or published model.}
  \item{model}{A \link[=prognosa-model]{model}.}
}
\value{The model.}
\examples{
path <- tempfile(fileext = ".model")
write_model(fit("cox", ~ age + sex, simulate("lung", patients = 400)), path)
read_model(path)
}
