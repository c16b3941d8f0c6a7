# What building and testing the R package need, beside an installed libprognosa. `r/dev` makes this in .env/r.
name: prognosa-r
channels: [conda-forge, nodefaults]
dependencies:
  - r-base=4.5
  - gxx=15.3
  - cmake=4.4
  - ninja
  - r-cpp11
  - r-generics
  # tests
  - r-testthat
  - r-survival=3.8_12
  - r-riskregression=2026.03.11
  - r-data.table
  - r-tibble
  - r-haven
  - r-bit64
  - r-jsonlite
  - r-withr
