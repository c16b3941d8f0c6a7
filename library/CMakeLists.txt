find_package(Arrow CONFIG REQUIRED)
include(CMakePackageConfigHelpers)

file(GLOB library_sources CONFIGURE_DEPENDS *.cpp)
add_library(prognosa_library SHARED ${library_sources})
add_library(prognosa::prognosa ALIAS prognosa_library)
set_target_properties(
  prognosa_library
  PROPERTIES OUTPUT_NAME prognosa
             EXPORT_NAME prognosa
             LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
             LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_compile_features(prognosa_library PUBLIC cxx_std_20)
target_link_libraries(prognosa_library PRIVATE prognosa_io Arrow::arrow_shared)
target_link_options(prognosa_library PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

set(base ${PROJECT_SOURCE_DIR}/src/prognosa/base)
target_sources(
  prognosa_library
  PUBLIC FILE_SET HEADERS BASE_DIRS include ${PROJECT_SOURCE_DIR}/src FILES
         include/prognosa/prognosa.h include/prognosa/cluster.h
         ${base}/column.h ${base}/failures.h ${base}/missing.h ${base}/table.h)

install(
  TARGETS prognosa_library
  EXPORT prognosa
  LIBRARY DESTINATION lib COMPONENT library
  FILE_SET HEADERS COMPONENT development)
install(EXPORT prognosa FILE prognosa-config.cmake NAMESPACE prognosa:: DESTINATION lib/cmake/prognosa
        COMPONENT development)
write_basic_package_version_file(prognosa-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/prognosa-config-version.cmake DESTINATION lib/cmake/prognosa
        COMPONENT development)
