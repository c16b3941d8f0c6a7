# The extension module. A wheel builds the library too. With PROGNOSA_INSTALLED, it links to one that is installed.
cmake_minimum_required(VERSION 3.28)
set(PROGNOSA_INSTALLED "" CACHE PATH "The prefix of an installed prognosa library, for development")
if(NOT PROGNOSA_INSTALLED)
  include(../cmake/requirements.cmake)
endif()
project(prognosa_python LANGUAGES CXX)

if(PROGNOSA_INSTALLED)
  find_package(prognosa CONFIG REQUIRED PATHS ${PROGNOSA_INSTALLED} NO_DEFAULT_PATH)
else()
  set(PROGNOSA_BUILD_TESTS OFF CACHE BOOL "")
  set(PROGNOSA_BUILD_PROGRAM OFF CACHE BOOL "")
  add_subdirectory(.. core EXCLUDE_FROM_ALL)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF) # clang-tidy cannot read the flags that GCC gets for it

find_package(Python 3.12 REQUIRED COMPONENTS Interpreter Development.Module Development.SABIModule)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)
find_path(ARROW_HEADERS arrow/c/abi.h HINTS $ENV{CONDA_PREFIX}/include REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
nanobind_add_module(_core STABLE_ABI NB_STATIC NB_SUPPRESS_WARNINGS ${sources})
target_compile_options(_core PRIVATE -Wall -Wextra -Wno-missing-field-initializers)
target_include_directories(_core SYSTEM PRIVATE ${ARROW_HEADERS})
target_link_libraries(_core PRIVATE prognosa::prognosa)

if(PROGNOSA_INSTALLED)
  set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/prognosa)
else()
  install(FILES $<TARGET_FILE:_core> DESTINATION prognosa)
  install(FILES $<TARGET_FILE:prognosa_library> DESTINATION prognosa RENAME $<TARGET_SONAME_FILE_NAME:prognosa_library>)
  # The package is in PREFIX/lib/python3.X/site-packages. INSTALL_RPATH would keep the path that conda's compiler adds.
  install(CODE [[
    foreach(name $<TARGET_FILE_NAME:_core> $<TARGET_SONAME_FILE_NAME:prognosa_library>)
      file(RPATH_SET FILE "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/prognosa/${name}" NEW_RPATH "$ORIGIN:$ORIGIN/../../..")
    endforeach()
  ]])
endif()
