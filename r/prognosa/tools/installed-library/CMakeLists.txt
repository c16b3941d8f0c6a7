# Writes where an installed libprognosa of this version has its headers and its file, if there is one.
cmake_minimum_required(VERSION 3.28)
project(installed_library LANGUAGES CXX)

find_package(prognosa ${VERSION} EXACT CONFIG QUIET)
if(prognosa_FOUND)
  file(GENERATE OUTPUT include.txt CONTENT "$<TARGET_PROPERTY:prognosa::prognosa,INTERFACE_INCLUDE_DIRECTORIES>")
  file(GENERATE OUTPUT library.txt CONTENT "$<TARGET_FILE_DIR:prognosa::prognosa>")
endif()
