# libFuzzer needs Clang. `./dev fuzz` makes this environment in .env/fuzz.
name: prognosa-fuzz
channels: [conda-forge, nodefaults]
dependencies:
  - clangxx=22
  - compiler-rt=22
  - llvm-openmp
  - llvm-tools=22  # names the lines in a crash
