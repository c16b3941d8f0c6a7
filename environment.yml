# What building and testing need. `./dev` makes this environment in .env/build.
name: prognosa
channels: [conda-forge, nodefaults]
dependencies:
  # toolchain
  - gxx=15.3
  - cmake=4.4
  - ninja
  - ccache
  # numerics
  - eigen=5.0
  - libhwy=1.4
  - tbb-devel=2023.1
  - libboost-headers=1.91
  - mimalloc=3.4
  - liblightgbm=4.7=cpu*
  # input
  - libarrow=25
  - libparquet=25
  - readstat=1.1.9
  - libzip
  - pugixml
  - libiconv
  - fast_float=8.1
  - libutf8proc
  # application
  - cli11=2.7
  - tomlplusplus=3.3
  - nlohmann_json=3.12
  - fmt=12
  - inja=3.5
  - indicators=2.3
  - python=3.12
  - vl-convert-python=1.9  # writes Vega as one script, which the build embeds
  # tests
  - gtest=1.17
