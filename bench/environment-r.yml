# The R peers. R also makes the tests' reference values. `./dev bench` makes this environment in .env/peers-r.
name: prognosa-peers-r
channels: [conda-forge, nodefaults]
dependencies:
  - r-base=4.5.3
  - r-data.table=1.18.6.1
  - r-flexsurv=2.3.2
  - r-glmnet=5.0
  - r-hmisc
  - r-jsonlite=2.0.0
  - r-riskregression=2026.03.11
  - r-mclust=6.1.3
  - r-mice=3.19.0
  - r-rstpm2=1.7.1
  - r-survival=3.8_12
