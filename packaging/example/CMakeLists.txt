cmake_minimum_required(VERSION 3.28)
project(main_job LANGUAGES CXX)

find_package(prognosa REQUIRED)
add_executable(main_job main_job.cpp)
target_link_libraries(main_job PRIVATE prognosa::prognosa)
