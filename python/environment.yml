# What the Python package's build, tests and timings need. `./dev` makes this environment in .env/python.
name: prognosa-python
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.12
  - pandas
  - pyarrow=25
  # building
  - nanobind=2
  - pip
  - scikit-build-core
  - vl-convert-python=1.9
  # tests and timings
  - ipykernel
  - lifelines
  - polars
  - pytest
  - scikit-learn
  - scikit-survival
