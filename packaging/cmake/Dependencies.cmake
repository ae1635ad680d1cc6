set(TRAINSCOPE_DEPS "${PROJECT_SOURCE_DIR}/build/deps" CACHE PATH "Where ./dev puts what it builds and unpacks")
if(NOT CMAKE_CROSSCOMPILING)
    list(PREPEND CMAKE_PREFIX_PATH "${TRAINSCOPE_DEPS}/libssh2")
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Network Widgets Charts Svg LinguistTools)
find_package(Qt6Keychain REQUIRED)
find_package(tl-expected REQUIRED)
find_package(ZLIB REQUIRED)
find_package(LibLZMA REQUIRED)
find_package(BZip2 REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(LibArchive REQUIRED)
find_package(SQLite3 3.31 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(MuParser REQUIRED IMPORTED_TARGET muparser)
find_path(PROTOZERO_INCLUDE_DIR protozero/pbf_reader.hpp REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

# Debian 12's shared libarchive needs a newer glibc than Ubuntu 22.04 has, so a PORTABLE program takes the static one.
set(static_archive -l:libarchive.a nettle acl lz4 xml2)
add_library(trainscope_archive INTERFACE)
target_include_directories(trainscope_archive SYSTEM INTERFACE ${LibArchive_INCLUDE_DIRS})
target_link_libraries(trainscope_archive INTERFACE
    "$<IF:$<BOOL:$<TARGET_PROPERTY:PORTABLE>>,${static_archive},LibArchive::LibArchive>")

find_package(yaml-cpp REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp)
    add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

pkg_check_modules(Libssh2 IMPORTED_TARGET libssh2>=1.11)
if(NOT Libssh2_FOUND)
    message(FATAL_ERROR "libssh2 1.11 or later is needed, since 1.10 cannot log in with RSA keys. "
                        "On Debian 12, run ./dev build once: it builds one under build/deps.")
endif()

if(MINGW AND CMAKE_CROSSCOMPILING) # There, all but Qt and ICU are static.
    add_compile_definitions(LIBARCHIVE_STATIC LZMA_API_STATIC MUPARSER_STATIC)
    target_link_libraries(PkgConfig::Libssh2 INTERFACE OpenSSL::Crypto ZLIB::ZLIB ws2_32 crypt32 bcrypt)
endif()
