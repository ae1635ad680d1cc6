set(TRAINSCOPE_DEPS "${PROJECT_SOURCE_DIR}/build/deps" CACHE PATH "Where ./dev puts what it builds and unpacks")
list(PREPEND CMAKE_PREFIX_PATH "${TRAINSCOPE_DEPS}/libssh2")

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Network Widgets Charts Svg LinguistTools)
find_package(Qt6Keychain REQUIRED)
find_package(tl-expected REQUIRED)
find_package(ZLIB REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(LibArchive REQUIRED)
find_package(PkgConfig REQUIRED)
find_path(PROTOZERO_INCLUDE_DIR protozero/pbf_reader.hpp REQUIRED)

find_package(yaml-cpp REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp)
    add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

pkg_check_modules(Libssh2 IMPORTED_TARGET libssh2>=1.11)
if(NOT Libssh2_FOUND)
    message(FATAL_ERROR "libssh2 1.11 or later is needed, since 1.10 cannot log in with RSA keys. "
                        "On Debian 12, run ./dev build once: it builds one under build/deps.")
endif()
