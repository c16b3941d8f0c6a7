# The linters. `./dev lint` makes this environment in .env/lint.
name: prognosa-lint
channels: [conda-forge, nodefaults]
dependencies:
  - clang-tools=22
  - clang-22  # its builtin headers; without them clang-tidy finds no stddef.h
  - llvm-openmp  # omp.h, likewise
  - python=3.12
  - ruff
  - mypy
  - r-base=4.5
  - r-lintr
