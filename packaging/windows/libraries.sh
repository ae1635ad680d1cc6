# Cross-builds the libraries of the Windows program from Debian's source packages. Sourced by ./dev.
# Each is built once. To take up a fix to one, delete its file under build/deps/windows/built.
# shellcheck shell=bash

windows_packages=(g++-mingw-w64-x86-64-posix libz-mingw-w64-dev tcl perl)
windows="${deps:?}/windows"

cross_cmake() {
    local source=$1
    shift
    cmake -S "$source" -B "$windows/work/build" -G Ninja --toolchain "${root:?}/packaging/windows/Toolchain.cmake" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$windows/prefix" -DCMAKE_INSTALL_LIBDIR=lib \
        -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "$@"
    cmake --build "$windows/work/build" --parallel "$(getconf _NPROCESSORS_ONLN)" --target install
}

cross_qt() {
    cross_cmake . -DBUILD_SHARED_LIBS=ON -DQT_UNITY_BUILD=ON -DQT_GENERATE_SBOM=OFF "$@"
}

# Builds the source package $1, which is unpacked in the working folder.
cross_build() {
    case $1 in
    bzip2 | libcsv | sqlite3 | icu)
        cross_cmake "$root/packaging/windows/plain-libraries" -DNAME="$1" -DSOURCE="$PWD" \
            -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O1 -DNDEBUG"
        ;;
    xz-utils) cross_cmake . ;;
    libzstd) cross_cmake build/cmake -DZSTD_BUILD_{PROGRAMS,SHARED,TESTS}=OFF -DZSTD_LEGACY_SUPPORT=OFF ;;
    yaml-cpp) cross_cmake . -DYAML_CPP_BUILD_{TESTS,TOOLS}=OFF ;;
    muparser) cross_cmake . -DENABLE_{SAMPLES,OPENMP}=OFF ;;
    openssl)
        ./Configure mingw64 --cross-compile-prefix=x86_64-w64-mingw32- --prefix="$windows/prefix" --libdir=lib \
            no-shared no-apps no-docs no-quic no-module no-tests no-engine no-dso no-autoload-config
        make -j "$(getconf _NPROCESSORS_ONLN)" install_dev
        ;;
    libssh2) cross_cmake . -DCRYPTO_BACKEND=OpenSSL -DENABLE_ZLIB_COMPRESSION=ON -DBUILD_EXAMPLES=OFF ;;
    libarchive)
        cross_cmake . -DENABLE_{TEST,TAR,CPIO,CAT,WERROR,OPENSSL,CNG,ICONV,LIBXML2,EXPAT,ZLIB,BZip2,LZMA,ZSTD}=OFF
        rm "$windows"/prefix/{bin/libarchive.dll,lib/libarchive.dll.a}
        mv "$windows"/prefix/lib/libarchive{_static,}.a
        ;;
    qt6-base)
        # The headers for screen readers are too old in Debian 12's MinGW.
        fetch_source "$windows/work" trixie mingw-w64
        cp "$windows"/work/mingw-w64-*/mingw-w64-headers/include/uiautomation*.h src/plugins/platforms/windows
        # Debian's source has no wintab, and GCC 12 for MinGW crashes with stack clash protection.
        cross_qt -DINPUT_opengl=no -DINPUT_openssl=no -DFEATURE_{icu,optimize_size}=ON \
            -DFEATURE_{tabletevent,stack_clash_protection,sql,dbus,printsupport,concurrent,xml,zstd,vulkan}=OFF
        ;;
    qt6-svg | qt6-charts) cross_qt ;;
    qtkeychain)
        sed -i "s| /utf-8||" qtkeychain/CMakeLists.txt # An option of Microsoft's compiler.
        cross_cmake . -DBUILD_WITH_QT6=ON -DBUILD_{TRANSLATIONS,TEST_APPLICATION}=OFF
        ;;
    esac
}

# Takes the source package $2 from the Debian release $1.
provide_windows_library() {
    local release=$1 name=$2 work="$windows/work"
    [[ ! -f $windows/built/$name ]] || return 0
    echo "dev: building $name for Windows"
    rm -rf "$work"
    mkdir -p "$work" "$windows/built" "$windows/prefix/licences"
    fetch_source "$work" "$release" "$name"
    # Errors stop a subshell only where its status is not tested.
    (cd "$work/$name"-*/ && cross_build "$name") >"$windows/log" 2>&1 &
    if ! wait $!; then
        tail -n 30 "$windows/log" >&2
        echo "dev: $name did not build. All of its output is in $windows/log." >&2
        exit 1
    fi
    cp "$work/$name"-*/debian/copyright "$windows/prefix/licences/$name.txt"
    dpkg-parsechangelog --file "$work/$name"-*/debian/changelog --show-field Version >"$windows/built/$name"
    rm -rf "$work"
}

provide_windows_libraries() {
    install_packages "${windows_packages[@]}"
    provide_from_conda_forge qt-tools qt6-main=6.8.3
    local name
    for name in bzip2 libcsv sqlite3 icu xz-utils yaml-cpp muparser libarchive; do
        provide_windows_library bookworm "$name"
    done
    for name in libzstd openssl libssh2 qt6-base qt6-svg qt6-charts qtkeychain; do
        provide_windows_library trixie "$name"
    done
    # These are only headers, so the system's serve.
    cp -ru /usr/include/{tl,protozero,xxhash.h} "$windows/prefix/include"
    cp -ru /usr/share/cmake/tl-expected "$windows/prefix/lib/cmake"
}
