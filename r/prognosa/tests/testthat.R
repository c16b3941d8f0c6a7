library(testthat)
library(prognosa)

test_check("prognosa")
