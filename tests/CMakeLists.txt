find_package(CLI11 CONFIG REQUIRED)
find_package(GTest CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(prognosa_tests ${test_sources})
add_dependencies(prognosa_tests prognosa)
target_include_directories(prognosa_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(prognosa_tests PRIVATE PROGNOSA_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                  PROGNOSA_PROGRAM="$<TARGET_FILE:prognosa>")
target_compile_options(prognosa_tests PRIVATE -O0) # the work is in the library, and tests then build in half the time
target_link_libraries(prognosa_tests PRIVATE prognosa_arguments prognosa_io prognosa_library CLI11::CLI11 GTest::gmock GTest::gtest_main
                                             hwy::hwy)

add_test(NAME prognosa_tests COMMAND prognosa_tests)
