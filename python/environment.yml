# What the Python package's tests need. `python/dev` makes this environment in .env/python.
name: prognosa-python
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.12
  - nanobind=2
  - scikit-build-core
  - pip
  - pandas
  - pyarrow=25
  - polars
  - scikit-learn
  - scikit-survival
  - lifelines
  - ipython
  - pytest
