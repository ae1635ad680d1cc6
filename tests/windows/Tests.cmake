# The tests of the Windows build: those that need no Unix program, and those of this folder.
get_target_property(support trainscope_test_support SOURCES)
list(FILTER support EXCLUDE REGEX "/(Browser|Kdc|KubeServer|Minio|PuppetJob|SlurmCluster|SpdyExec|SshServer)\\.")
set_target_properties(trainscope_test_support PROPERTIES SOURCES "${support}")

file(GLOB test_files CONFIGURE_DEPENDS core/*Test.cpp widgets/*Test.cpp windows/*Test.cpp)
list(FILTER test_files EXCLUDE REGEX "/(Secrets|SshSettings)Test")
add_executable(trainscope-tests main.cpp ${test_files})
trainscope_describe_program(trainscope-tests)
target_link_libraries(trainscope-tests PRIVATE trainscope_test_support)
target_precompile_headers(trainscope-tests PRIVATE ${TRAINSCOPE_WIDGETS_HEADERS} <QTest> <QTemporaryDir>)
# Qt 6.8's QTRY macros narrow their timeout. Options of the files come after the shared ones.
set_source_files_properties(${test_files} PROPERTIES COMPILE_OPTIONS -Wno-conversion)
target_compile_options(trainscope-tests PRIVATE -O0)
add_dependencies(trainscope-tests trainscope trainscope-window)

foreach(file IN LISTS test_files)
    cmake_path(GET file STEM name)
    # Wine's desktop outlives the test that starts it, and would hold a pipe open.
    add_test(NAME ${name} COMMAND sh -c [[wine "$0" $1 >$1.log 2>&1; status=$?; cat $1.log; exit $status]]
        $<TARGET_FILE:trainscope-tests> ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 900)
endforeach()
