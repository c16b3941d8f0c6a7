find_package(Arrow CONFIG REQUIRED)
find_package(Eigen3 CONFIG REQUIRED)
find_package(OpenMP REQUIRED) # LightGBM's threads
find_package(FastFloat CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(inja CONFIG REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(Parquet CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
find_package(utf8proc CONFIG REQUIRED)
find_package(Python REQUIRED COMPONENTS Interpreter)
find_library(LIGHTGBM _lightgbm REQUIRED)
find_library(LIBZIP zip REQUIRED)
find_library(READSTAT readstat REQUIRED)
find_library(ICONV iconv REQUIRED)
find_path(BOOST_HEADERS boost/version.hpp REQUIRED)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS prognosa/*.cpp)
file(GLOB_RECURSE io_sources CONFIGURE_DEPENDS prognosa/io/*.cpp)
list(REMOVE_ITEM core_sources ${io_sources})

# Reports work offline, so the program holds the chart library.
set(vega_bundle ${PROJECT_BINARY_DIR}/generated/vega.js)
add_custom_command(
  OUTPUT ${vega_bundle}
  COMMAND Python::Interpreter -c
          "import pathlib, sys, vl_convert; pathlib.Path(sys.argv[1]).write_bytes(vl_convert.javascript_bundle().encode())"
          ${vega_bundle}
  VERBATIM)

add_library(prognosa_core STATIC ${core_sources} ${vega_bundle})
target_include_directories(prognosa_core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(prognosa_core SYSTEM PUBLIC ${BOOST_HEADERS})
target_compile_definitions(
  prognosa_core
  PUBLIC PROGNOSA_VERSION="${PROJECT_VERSION}"
  # Vectors of no fixed size cannot be kept in arrays, and the other targets add build time but no speed.
  PRIVATE "HWY_DISABLED_TARGETS=(HWY_ALL_SVE|HWY_RVV|HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2)")
# Only the files that embed get the folders, so that a compiler cache serves the rest to any build.
set_source_files_properties(
  prognosa/tasks/demo.cpp prognosa/report/web_files.cpp prognosa/server/pages.cpp PROPERTIES
  COMPILE_OPTIONS "--embed-dir=${PROJECT_SOURCE_DIR};--embed-dir=${PROJECT_BINARY_DIR};-Wno-c++26-extensions")
target_link_libraries(
  prognosa_core
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE FastFloat::fast_float hwy::hwy hwy::hwy_contrib pantor::inja TBB::tbb tomlplusplus::tomlplusplus
          utf8proc::utf8proc Eigen3::Eigen OpenMP::OpenMP_CXX OpenSSL::SSL ${LIGHTGBM})

# Only the file readers link Arrow.
add_library(prognosa_io STATIC ${io_sources})
target_link_libraries(
  prognosa_io
  PUBLIC prognosa_core
  PRIVATE Arrow::arrow_shared Parquet::parquet_shared FastFloat::fast_float pugixml::pugixml ${LIBZIP} ${READSTAT}
          ${ICONV})
