# Makes the packages for Linux. Sourced by ./dev.
# shellcheck shell=bash

package_debian() {
    desktop-file-validate "${root:?}"/packaging/linux/*.desktop
    appstreamcli validate --no-net "$root"/packaging/linux/*.metainfo.xml
    rm -f "$root"/build/package/*.deb
    cpack --config "$root/build/release/CPackConfig.cmake"
    lintian --fail-on error "$root"/build/package/*.deb
}

package_portable() {
    local output="$root/build/package" program="$root/build/release/bin/trainscope-portable" archive
    archive="$output/trainscope-$(project_version)-linux-$(uname -m).tar.xz"
    local files="$output/trainscope"
    rm -rf "$files"
    cmake --install "$root/build/release" --prefix "$files" >/dev/null
    strip "$program"
    python3 -B "$root/packaging/linux/portable.py" "$program" "$files"
    cp "$root/LICENSE" "$files/licences/trainscope.txt"
    [[ ! -d ${deps:?}/libssh2 ]] || cp "$deps/libssh2/share/doc/libssh2/COPYING" "$files/licences/libssh2.txt"
    tar --create --file "$archive" --use-compress-program 'xz -T0 -3' --owner 0 --group 0 -C "$output" trainscope
    rm -rf "$files"
    echo "$archive"
}
