# Every target links trainscope_options for its warnings, strict Qt macros and include root.
add_library(trainscope_options INTERFACE)
target_include_directories(trainscope_options INTERFACE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(trainscope_options INTERFACE
    QT_DISABLE_DEPRECATED_BEFORE=0x060400
    QT_NO_CAST_FROM_BYTEARRAY
    QT_NO_CAST_TO_ASCII
    QT_NO_FOREACH
    QT_NO_NARROWING_CONVERSIONS_IN_CONNECT
    QT_NO_URL_CAST_FROM_STRING
    QT_RESTRICTED_CAST_FROM_ASCII
)
if(WIN32)
    target_compile_definitions(trainscope_options INTERFACE NOMINMAX WIN32_LEAN_AND_MEAN)
endif()
if(MSVC)
    target_compile_options(trainscope_options INTERFACE /W4 /utf-8)
else()
    target_compile_options(trainscope_options INTERFACE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor
        -Woverloaded-virtual -Wimplicit-fallthrough -Wformat=2
        -Wno-missing-field-initializers # designated initializers leave members at their defaults
        $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized> # GCC 12 loses track of which side of a Result is set
    )
endif()

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime "${CCACHE_PROGRAM}")
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold HAVE_MOLD)
if(HAVE_MOLD AND NOT WIN32)
    target_link_options(trainscope_options INTERFACE -fuse-ld=mold)
endif()

# Adds the sources and headers of the named folders, so that a new file needs no edit here. With CMAKE_UNITY_BUILD,
# each folder is compiled as one unit.
function(trainscope_add_folders target)
    foreach(folder IN LISTS ARGN)
        file(GLOB files CONFIGURE_DEPENDS "${folder}/*.cpp" "${folder}/*.h")
        target_sources(${target} PRIVATE ${files})
        string(MAKE_C_IDENTIFIER "${folder}" group)
        set_source_files_properties(${files} PROPERTIES UNITY_GROUP "${group}")
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

# On Windows, gives a program its icon and version, and the manifest that makes UTF-8 its code page.
function(trainscope_describe_program target)
    if(WIN32)
        set(folder "${PROJECT_SOURCE_DIR}/packaging/windows")
        configure_file("${folder}/program.rc.in" "${target}.rc" @ONLY)
        target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${target}.rc")
    endif()
endfunction()

# Compiles the files under resources/ that match the patterns into the target, as :/folder/name.
function(trainscope_add_resources target)
    list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/resources/")
    file(GLOB files CONFIGURE_DEPENDS ${ARGN})
    qt_add_resources(${target} ${target}_resources PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources" FILES ${files})
endfunction()

# Compiles translations/*.ts into the target, as :/translations/name.qm. The arguments of qt_add_translations() differ
# between the versions of Qt that are supported.
function(trainscope_add_translations target)
    file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/translations/*.ts")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM name)
        set(file "${CMAKE_CURRENT_BINARY_DIR}/${name}.qm")
        add_custom_command(OUTPUT "${file}" COMMAND Qt6::lrelease -silent "${source}" -qm "${file}" DEPENDS "${source}")
        list(APPEND files "${file}")
    endforeach()
    qt_add_resources(${target} ${target}_translations PREFIX /translations BASE "${CMAKE_CURRENT_BINARY_DIR}"
        FILES ${files})
endfunction()

set(TRAINSCOPE_CORE_HEADERS
    <QCoreApplication> <QDateTime> <QDir> <QHash> <QPointer> <QRegularExpression> <QTimer> <tl/expected.hpp>
    <algorithm> <deque> <functional> <map> <memory> <optional> <span> <string> <unordered_map> <vector>)
set(TRAINSCOPE_WIDGETS_HEADERS ${TRAINSCOPE_CORE_HEADERS}
    <QAbstractItemView> <QApplication> <QBoxLayout> <QLabel> <QLineEdit> <QMenu> <QMouseEvent> <QPainter>
    <QPushButton>)
