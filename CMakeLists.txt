cmake_minimum_required(VERSION 3.28)
project(prognosa VERSION 0.1.0 DESCRIPTION "Near-term survival prediction" LANGUAGES CXX)

option(PROGNOSA_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
set(PROGNOSA_SANITIZERS "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF) # clang-tidy cannot read the flags that GCC gets for it
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -fno-math-errno)
if(PROGNOSA_SANITIZERS)
  add_compile_options(-fsanitize=${PROGNOSA_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${PROGNOSA_SANITIZERS})
endif()

add_subdirectory(src)
add_subdirectory(cli)
if(PROGNOSA_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(fuzz)
endif()
