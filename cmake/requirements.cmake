# Stops with one line if the active conda environment lacks a package that the build needs.
# It reads environment.yml, as far as the tests' own packages. It also runs alone, with `cmake -P`.
function(prognosa_require_packages)
  file(READ ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../environment.yml pins)
  string(REGEX REPLACE "# tests.*" "" pins "${pins}")
  string(REGEX MATCHALL "\n  - [^ \n]+" pins "${pins}")
  list(TRANSFORM pins REPLACE "^\n  - " "")
  list(FILTER pins EXCLUDE REGEX "^(ccache|python=)")
  set(absent "")
  foreach(pin IN LISTS pins)
    string(REGEX REPLACE "=.*" "" name ${pin})
    file(GLOB records $ENV{CONDA_PREFIX}/conda-meta/${name}-[0-9]*.json )
    if(NOT records)
      list(APPEND absent "'${pin}'")
    endif()
  endforeach()
  if(absent)
    list(JOIN absent " " absent)
    # A space in front keeps CMake from wrapping the line.
    message(FATAL_ERROR " prognosa needs an active conda environment with these from conda-forge: ${absent}")
  endif()
endfunction()

# A conda recipe lists its own, and splits them between two prefixes.
if(NOT DEFINED ENV{CONDA_BUILD})
  prognosa_require_packages()
endif()
