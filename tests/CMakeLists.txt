find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

add_library(trainscope_test_support STATIC)
trainscope_add_folders(trainscope_test_support support)
target_link_libraries(trainscope_test_support PUBLIC trainscope_app Qt6::Test Qt6::Charts Qt6::Network ZLIB::ZLIB
    SQLite::SQLite3)
target_include_directories(trainscope_test_support SYSTEM PRIVATE "${PROTOZERO_INCLUDE_DIR}")
target_compile_definitions(trainscope_test_support PRIVATE
    SERVERS_FOLDER="${TRAINSCOPE_DEPS}/servers"
    LIBRARY_FOLDER="lib/${CMAKE_LIBRARY_ARCHITECTURE}"
    FIXTURES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/fixtures"
)
target_precompile_headers(trainscope_test_support PRIVATE ${TRAINSCOPE_WIDGETS_HEADERS} <QTest> <QTemporaryDir>)

if(WIN32)
    include(windows/Tests.cmake)
    return()
endif()

# It runs the tests of the Windows build, which cannot start a server themselves.
add_executable(trainscope-test-server windows/server/main.cpp)
target_link_libraries(trainscope-test-server PRIVATE trainscope_test_support)

# One program holds every test class, and CTest runs each by its name, but for the one that needs the frameworks.
add_executable(trainscope-tests main.cpp)
trainscope_add_folders(trainscope-tests core widgets integration frameworks)
find_package(Qt6 6.4 REQUIRED COMPONENTS DBus)
target_link_libraries(trainscope-tests PRIVATE trainscope_test_support Qt6::DBus)
target_precompile_headers(trainscope-tests PRIVATE ${TRAINSCOPE_WIDGETS_HEADERS} <QTest> <QTemporaryDir>)
target_compile_options(trainscope-tests PRIVATE -O0) # They take longer to optimise than to run.
add_dependencies(trainscope-tests trainscope)

file(GLOB test_files CONFIGURE_DEPENDS core/*Test.cpp widgets/*Test.cpp integration/*Test.cpp)
foreach(file IN LISTS test_files)
    cmake_path(GET file STEM name)
    add_test(NAME ${name} COMMAND trainscope-tests ${name})
endforeach()

# The stand-in pods and hosts run on this machine, where they would take these tests' jobs for their own.
# One after another they take longest, so they start first.
set_tests_properties(KubernetesTest HostJobsTest WholeJobTest SlurmTest DownloadingTest SecretsTest AwayTest
    AutoSwitchOffTest PROPERTIES RESOURCE_LOCK processes COST 200)

# Without libFuzzer the targets are still compiled, so that they keep up with the code.
foreach(name IN ITEMS Text Events Trackers)
    string(TOLOWER "fuzz-${name}" target)
    if(TRAINSCOPE_FUZZ)
        add_executable(${target} fuzz/Fuzz${name}.cpp support/Parsed.cpp support/Encoders.cpp support/TrackerFiles.cpp)
        target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${target} OBJECT fuzz/Fuzz${name}.cpp)
    endif()
    target_link_libraries(${target} PRIVATE trainscope_core ZLIB::ZLIB)
endforeach()

add_executable(trainscope-bench)
trainscope_add_folders(trainscope-bench benchmarks)
target_link_libraries(trainscope-bench PRIVATE trainscope_test_support)
target_compile_definitions(trainscope-bench PRIVATE BENCHMARKS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/benchmarks")
target_precompile_headers(trainscope-bench PRIVATE ${TRAINSCOPE_WIDGETS_HEADERS})
add_test(NAME ShortSoak COMMAND trainscope-bench --short-soak)
set_tests_properties(ShortSoak PROPERTIES COST 100)

if(Qt6_VERSION VERSION_LESS 6.5)
    add_library(trainscope_handovers OBJECT sanitizers/QtHandovers.cpp)
    target_link_libraries(trainscope_handovers PRIVATE trainscope_options Qt6::Core)
    file(READ sanitizers/QtHandovers.cpp source)
    string(REGEX MATCHALL "(_ZN|__tsan_atomic)[A-Za-z0-9_]+" symbols "${source}")
    list(TRANSFORM symbols PREPEND "LINKER:--wrap=")
    target_link_options(trainscope_handovers INTERFACE ${symbols})
    if(TRAINSCOPE_TSAN)
        foreach(program IN ITEMS trainscope trainscope-tests trainscope-bench)
            target_link_libraries(${program} PRIVATE trainscope_handovers)
        endforeach()
    endif()
endif()

get_directory_property(tests TESTS)
set(sanitizers
    "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp"
    "TSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/races.supp")
if(TRAINSCOPE_TSAN)
    list(APPEND sanitizers QT_NO_GLIB=1) # GLib's event loop is not instrumented either.
endif()
set_tests_properties(${tests} PROPERTIES TIMEOUT 900 ENVIRONMENT "${sanitizers}")
