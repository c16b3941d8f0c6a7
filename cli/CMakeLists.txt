find_package(CLI11 CONFIG REQUIRED)
find_package(indicators CONFIG REQUIRED)

# The tests parse command lines too.
add_library(prognosa_arguments STATIC arguments.cpp help.cpp)
target_include_directories(prognosa_arguments PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(prognosa_arguments PUBLIC prognosa_core PRIVATE CLI11::CLI11)

add_executable(prognosa main.cpp console.cpp)
target_link_libraries(prognosa PRIVATE prognosa_arguments prognosa_io indicators::indicators)

install(TARGETS prognosa COMPONENT program)

# The sanitizers bring their own allocator.
if(NOT PROGNOSA_SANITIZERS)
  find_package(mimalloc CONFIG REQUIRED)
  target_link_libraries(prognosa PRIVATE mimalloc)
  target_sources(prognosa PRIVATE allocator.cpp)
endif()
