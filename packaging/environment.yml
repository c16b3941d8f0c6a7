# What builds the conda package. packaging/try-conda runs in it.
name: prognosa-packaging
channels: [conda-forge, nodefaults]
dependencies:
  - rattler-build=0.63
