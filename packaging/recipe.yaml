# The conda package: the command, the library, its headers and its CMake config.
# packaging/build-conda builds it, and gives it the versions in CMakeLists.txt and environment.yml.
package:
  name: prognosa
  version: ${{ prognosa_version }}

source:
  path: ..

build:
  script:
    - cmake -S . -B build -G Ninja $CMAKE_ARGS -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX=$PREFIX
      -DCMAKE_PREFIX_PATH=$PREFIX -DPython_EXECUTABLE=$BUILD_PREFIX/bin/python -DPROGNOSA_BUILD_TESTS=OFF
    - cmake --build build --parallel $CPU_COUNT
    - cmake --install build --strip

requirements:
  build:
    - gxx_linux-64 ${{ gxx }}
    - cmake
    - ninja
    - python
    - vl-convert-python
  host:
    - cli11
    - eigen
    - fast_float
    - fmt
    - indicators
    - inja
    - libarrow
    - libboost-headers
    - libhwy
    - libiconv
    - liblightgbm
    - libparquet
    - libutf8proc
    - libzip
    - mimalloc
    - nlohmann_json
    - pugixml
    - readstat
    - tbb-devel
    - tomlplusplus
  run:
    - libgomp
    - readstat ${{ readstat }}

tests:
  - script:
      - prognosa --version
  - package_contents:
      bin: [prognosa]
      lib: [prognosa]
      include: [prognosa/prognosa.h]

about:
  summary: Near-term survival prediction from the records that a hospital already has
  license: Apache-2.0
  license_file: LICENSE
