cmake_minimum_required(VERSION 3.25)
project(Trainscope VERSION 0.1.0 DESCRIPTION "A live dashboard for training runs on remote machines" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_AUTOMOC ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

if(WIN32)
    enable_language(RC)
endif()

option(BUILD_TESTING "Build the tests and benchmarks" ON)

include(GNUInstallDirs)
set(CMAKE_INSTALL_DOCDIR "${CMAKE_INSTALL_DATAROOTDIR}/doc/trainscope")
include(packaging/cmake/Dependencies.cmake)
include(packaging/cmake/CompileOptions.cmake)

add_subdirectory(core)
add_subdirectory(widgets)
add_subdirectory(app)
add_subdirectory(packaging)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
