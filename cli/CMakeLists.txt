find_package(CLI11 CONFIG REQUIRED)
find_package(indicators CONFIG REQUIRED)

add_executable(prognosa main.cpp arguments.cpp console.cpp help.cpp)
target_link_libraries(prognosa PRIVATE prognosa_io CLI11::CLI11 indicators::indicators)

# Large arrays come and go in every task. mimalloc reuses their pages, where the system's allocator faults in new ones.
if(NOT PROGNOSA_SANITIZERS)
  find_package(mimalloc CONFIG REQUIRED)
  target_link_libraries(prognosa PRIVATE -Wl,--push-state,--no-as-needed mimalloc -Wl,--pop-state)
endif()
