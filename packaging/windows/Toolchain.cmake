# Cross-compiles for 64-bit Windows with Debian's MinGW, against the libraries that libraries.sh builds.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
# Qt protects its stack, and this GCC links the code for that only when it is told again.
foreach(kind EXE SHARED MODULE)
    set(CMAKE_${kind}_LINKER_FLAGS_INIT -fstack-protector-strong)
endforeach()

cmake_path(SET deps NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../build/deps")
set(TRAINSCOPE_WINDOWS_LIBRARIES "${deps}/windows/prefix")
set(CMAKE_FIND_ROOT_PATH "${TRAINSCOPE_WINDOWS_LIBRARIES}" /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} "${TRAINSCOPE_WINDOWS_LIBRARIES}/lib/pkgconfig:/usr/x86_64-w64-mingw32/lib/pkgconfig")

# moc and rcc come from conda-forge, whose Qt is one patch release ahead of Debian's source.
set(QT_HOST_PATH "${deps}/qt-tools" CACHE PATH "")
set(QT_NO_PACKAGE_VERSION_CHECK ON)
set(QT_NO_PACKAGE_VERSION_INCOMPATIBLE_WARNING ON)
