# The writers of the tests' sample files. `./dev reference` makes this environment in .env/formats.
name: prognosa-formats
channels: [conda-forge, nodefaults]
dependencies:
  - openpyxl
  - pandas=2.3
  - pyarrow
  - pyreadstat
  - python=3.13
