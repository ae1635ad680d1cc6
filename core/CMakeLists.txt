# Everything but the screen. It cannot link Widgets.
add_library(trainscope_core STATIC)
trainscope_add_folders(trainscope_core
    base host ssh cloud logs diagnosis series merge formats formats/trackers devices devices/vendors jobs jobs/kubernetes
    jobs/modelarts jobs/slurm sources sources/kubernetes sources/mlflow sources/modelarts sources/slurm store
    ingest media runs transfers checkpoints formulas compare projects workspace notify away demo)
if(WIN32)
    trainscope_add_folders(trainscope_core base/windows)
else()
    trainscope_add_folders(trainscope_core base/unix)
endif()
file(GLOB vendors CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/devices/vendors" devices/vendors/*.cpp)
list(TRANSFORM vendors REPLACE "(.*)\\.cpp" "TRAINSCOPE_VENDOR(\\1)")
list(JOIN vendors "\n" vendors)
file(CONFIGURE OUTPUT generated/VendorList.inc CONTENT "@vendors@\n")
target_include_directories(trainscope_core PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

# A store is used only by a program that decodes as its writer did. It is made here too, since the linter needs it.
file(GLOB_RECURSE decoding CONFIGURE_DEPENDS
    base/* logs/* diagnosis/* series/* formats/* store/* ingest/* ../resources/formats/*)
set(version_file "${CMAKE_CURRENT_BINARY_DIR}/generated/DecoderVersion.inc")
set(hash_script "${PROJECT_SOURCE_DIR}/packaging/cmake/HashFiles.cmake")
execute_process(COMMAND "${CMAKE_COMMAND}" "-DFILES=${decoding}" "-DOUTPUT=${version_file}" -P "${hash_script}")
add_custom_command(OUTPUT "${version_file}" DEPENDS ${decoding} VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DFILES=${decoding}" "-DOUTPUT=${version_file}" -P "${hash_script}")
target_sources(trainscope_core PRIVATE "${version_file}")

trainscope_add_resources(trainscope_core "formats/*.yaml" notifiers.yaml)
target_include_directories(trainscope_core SYSTEM PRIVATE "${PROTOZERO_INCLUDE_DIR}" "${XXHASH_INCLUDE_DIR}")
target_link_libraries(trainscope_core
    PUBLIC trainscope_options Qt6::Core tl::expected
    PRIVATE Qt6::Network PkgConfig::Libssh2 yaml-cpp::yaml-cpp OpenSSL::Crypto trainscope_archive
        ZLIB::ZLIB PkgConfig::Zstd LibLZMA::LibLZMA BZip2::BZip2 ICU::uc ICU::i18n SQLite::SQLite3
        PkgConfig::MuParser "${CSV_LIBRARY}"
)
target_precompile_headers(trainscope_core PRIVATE ${TRAINSCOPE_CORE_HEADERS})
