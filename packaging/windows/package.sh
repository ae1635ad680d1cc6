# Packs the Windows build, and tests it under Wine. Sourced by ./dev.
# shellcheck shell=bash

# Copies what the programs load into the folder $1.
copy_windows_runtime() {
    local folder=$1 prefix="${windows:?}/prefix" name
    for name in libgcc_s_seh-1 libstdc++-6 libwinpthread-1 libssp-0 zlib1; do
        cp -u "$(x86_64-w64-mingw32-g++-posix -print-file-name="$name.dll")" "$folder"
    done
    cp -u "$prefix"/bin/{Qt6{Core,Gui,Widgets,Network,Svg,Charts},libicu{dt,uc,in}}.dll "$folder"
    (cd "$prefix" && cp -u --parents -t "$folder" plugins/{platforms/qwindows,tls/qschannelbackend}.dll \
        plugins/{iconengines/qsvgicon,imageformats/q{gif,jpeg,svg}}.dll)
    install -D -m 644 -t "$folder/translations" /usr/share/qt6/translations/qtbase_zh_CN.qm
    printf '[Paths]\nPrefix=.\n' >"$folder/qt.conf"
}

copy_windows_licences() {
    local name
    cp "$windows"/prefix/licences/* "$1"
    for name in gcc-mingw-w64-base mingw-w64-common libz-mingw-w64 libexpected-dev libprotozero-dev libxxhash-dev \
        qt6-translations-l10n nsis-common; do
        cp "/usr/share/doc/$name/copyright" "$1/$name.txt"
    done
    cp -rL /usr/share/common-licenses "$1"
    (cd "$windows/built" && grep -H '' ./*) | sed 's|^\./||; s|:| |' >"$1/debian-source-versions.txt"
}

package_windows() {
    local output="${root:?}/build/package" version
    version=$(project_version)
    local files="$output/Trainscope" removals="$output/removals.nsh"
    rm -rf "$files" "$output"/trainscope-*-windows*
    cmake --install "$root/build/windows" --prefix "$files" >/dev/null
    copy_windows_runtime "$files"
    copy_windows_licences "$files/licences"
    find "$files" \( -name '*.exe' -o -name '*.dll' \) -exec x86_64-w64-mingw32-strip {} +

    # shellcheck disable=SC2016
    find "$files" -mindepth 1 -depth -type d -printf 'RMDir "$INSTDIR/%P"\n' -o -printf 'Delete "$INSTDIR/%P"\n' |
        tr / "\\\\" >"$removals"
    makensis -V2 -WX -INPUTCHARSET UTF8 -DVERSION="$version" -DFILES="$files" -DREMOVALS="$removals" \
        -DOUTPUT="$output/trainscope-$version-windows-setup.exe" "$root/packaging/windows/installer.nsi"
    (cd "$output" && cmake -E tar cf "trainscope-$version-windows.zip" --format=zip Trainscope)
    rm -rf "$files" "$removals"
    ls -1 "$output"/trainscope-*-windows*
}

test_windows() {
    local programs="$root/build/windows/bin" status=0
    copy_windows_runtime "$programs"
    cp -u "$windows/prefix/bin/Qt6Test.dll" "$programs"
    cp -u "$windows/prefix/plugins/platforms/qoffscreen.dll" "$programs/plugins/platforms"

    # The tests write to the registry and the Credential Manager, so they get a Windows of their own.
    export WINEPREFIX="$windows/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
    export HOME="$windows/home" # Wine links its Downloads and Documents to this.
    unset DISPLAY WAYLAND_DISPLAY
    mkdir -p "$WINEPREFIX" "$HOME"
    wineserver --persistent || true
    wine winecfg -v win10 >/dev/null 2>&1
    # Wine hides Qt's variables, unless their names start with WINE.
    "$root/build/release/bin/trainscope-test-server" env WINEQT_FORCE_STDERR_LOGGING=1 \
        WINEQT_QPA_FONTDIR=Z:/usr/share/fonts/truetype/dejavu \
        ctest --test-dir "$root/build/windows" --output-on-failure --no-tests=error --parallel 2 "$@" || status=$?
    wineserver --kill
    return $status
}
