# What ./dev installs, builds and unpacks. Sourced by it, with $root set to the checkout.
# shellcheck shell=bash

build_packages=(
    g++ make cmake ninja-build ccache mold pkg-config dpkg-dev debian-archive-keyring
    qt6-base-dev qt6-charts-dev qt6-svg-dev libqt6opengl6-dev qt6-qpa-plugins
    qt6-tools-dev qt6-l10n-tools qt6-translations-l10n qtkeychain-qt6-dev
    libyaml-cpp-dev libexpected-dev libprotozero-dev libssl-dev libarchive-dev
    zlib1g-dev libzstd-dev liblzma-dev libbz2-dev libicu-dev libcsv-dev libxxhash-dev libsqlite3-dev
    libmuparser-dev fonts-dejavu-core fonts-noto-cjk
)
# Clients, and the libraries that the unpacked servers load. None of these starts a service.
test_packages=(
    openssh-client libnss-wrapper libpam-wrapper liboath0 libwrap0 libgssapi-krb5-2 libpcre2-32-0
    openssl tmux python3 zstd xz-utils bzip2 libmunge2 libhwloc15 libnuma1 libjson-c5 libreadline8
    chromium chromium-driver libtomcrypt1 libtommath1 libkdb5-10 libkadm5srv-mit12 libgssrpc4 libss2 libverto-libev1
    putty-tools dbus-daemon curl
)
lint_packages=(clang-format-19 clang-tidy-22 python3)
package_packages=(file xz-utils lintian appstream desktop-file-utils patchelf python3 qmake6 fcitx5-frontend-qt6
    libacl1-dev liblz4-dev libxml2-dev nettle-dev)
fuzz_packages=(clang-19 libclang-rt-19-dev)
# Installing these would start a service or edit /etc, so they are unpacked under build/ instead.
server_packages=(openssh-server libpam-oath busybox tcsh fish kubernetes-client
    munge slurmctld slurmd slurm-client slurm-wlm-basic-plugins
    dropbear-bin krb5-kdc krb5-admin-server krb5-user softhsm2 libsofthsm2)

deps="${root:?}/build/deps"

has_apt() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Prints those of the packages that are not installed, under their own name or as what another provides.
not_installed() {
    local installed package
    # shellcheck disable=SC2016
    installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package} ${Provides} \n' | grep '^installed' | tr ',\n' '  ')
    for package in "$@"; do
        [[ $installed == *" $package "* ]] || echo "$package"
    done
}

# Prints those of the packages that this system's apt cannot install.
not_available() {
    ! apt-get install --simulate "$@" >/dev/null 2>&1 || return 0
    local package
    for package in "$@"; do
        apt-get install --simulate "$package" >/dev/null 2>&1 || echo "$package"
    done
}

system_name() {
    sed -n 's/^PRETTY_NAME="\(.*\)"/\1/p' /etc/os-release
}

require_recent_qt() {
    local version
    version=$(apt-cache policy qt6-base-dev | awk '/Candidate:/ && $2 != "(none)" { print $2 }')
    ! dpkg --compare-versions "${version:-0}" ge 6.4 || return 0
    echo "dev: Trainscope needs Qt 6.4 or later, and $(system_name) has ${version:-none}." >&2
    echo "dev: Build on Debian 12 or Ubuntu 24.04 or later. The archive that ./dev package makes there runs here." >&2
    exit 1
}

# With --or-warn first, it goes on without those that this system does not offer.
install_packages() {
    if ! has_apt; then
        echo "dev: no apt here, so nothing is installed for you; docs/contributing.md lists what is needed." >&2
        return
    fi
    local mode=required missing lacking
    [[ $1 != --or-warn ]] || { mode=optional && shift; }
    mapfile -t missing < <(not_installed "$@")
    ((${#missing[@]})) || return 0
    as_root apt-get update -qq
    LC_ALL=C require_recent_qt
    mapfile -t lacking < <(not_available "${missing[@]}")
    if ((${#lacking[@]})); then
        echo "dev: $(system_name) has no package ${lacking[*]}; docs/contributing.md lists what is needed." >&2
        [[ $mode == optional ]] || exit 1
        echo "dev: The tests that need them will fail." >&2
        mapfile -t missing < <(printf '%s\n' "${missing[@]}" | grep -vxFf <(printf '%s\n' "${lacking[@]}"))
    fi
    ((${#missing[@]})) || return 0
    echo "dev: installing ${missing[*]}"
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Runs apt-get with package lists of its own under $1, leaving the system's untouched.
private_apt() {
    local folder=$1
    shift
    mkdir -p "$folder/lists/partial" "$folder/cache" "$folder/empty"
    local options=(-qq -o "Dir::State::Lists=$folder/lists" -o "Dir::Cache=$folder/cache"
        -o "APT::Sandbox::User=$(id -un)")
    if [[ -f $folder/sources.list ]]; then
        options+=(-o "Dir::Etc::SourceList=$folder/sources.list" -o "Dir::Etc::SourceParts=$folder/empty")
    fi
    (cd "$folder" && apt-get "${options[@]}" "$@")
}

# Prints the machine's own mirror for the first release whose name matches $1.
mirror_for() {
    # shellcheck disable=SC2016
    apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' |
        awk -v pattern="$1" '$1 ~ pattern && !found { print $2; found = 1 }'
}

# Unpacks the source package $3 of the Debian release $2 in the folder $1.
fetch_source() {
    local work=$1 release=$2 name=$3 signed="[signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]"
    local main security
    main=$(mirror_for '^(bookworm|trixie|(old)*stable)$')
    security=$(mirror_for '^(bookworm|trixie|(old)*stable)-security$')
    if [[ -z $main ]]; then
        echo "dev: $name is built from Debian's source, and this system's apt has no Debian mirror." >&2
        exit 1
    fi
    echo "deb-src $signed $main $release main" >"$work/sources.list"
    [[ -z $security ]] || echo "deb-src $signed $security $release-security main" >>"$work/sources.list"
    private_apt "$work" update
    private_apt "$work" source "$name" >/dev/null
}

# Debian 12's libssh2 (1.10) cannot sign with rsa-sha2, so no RSA key logs in to a current OpenSSH.
# Debian 13's source package is 1.11 with security patches that the upstream archive lacks.
provide_libssh2() {
    [[ ! -f $deps/libssh2/lib/pkgconfig/libssh2.pc ]] || return 0
    ! pkg-config --atleast-version=1.11 libssh2 2>/dev/null || return 0
    has_apt || return 0
    if LC_ALL=C apt-cache policy libssh2-1-dev | grep -E 'Candidate: 1\.(1[1-9]|[2-9][0-9])' >/dev/null; then
        install_packages libssh2-1-dev
        return
    fi

    echo "dev: building libssh2 1.11 from Debian 13's source package, under build/deps"
    local work="$deps/libssh2-source"
    rm -rf "$work"
    mkdir -p "$work"
    fetch_source "$work" trixie libssh2
    cmake -S "$work"/libssh2-*/ -B "$work/build" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_INSTALL_PREFIX="$deps/libssh2" -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_POSITION_INDEPENDENT_CODE=ON \
        -DCRYPTO_BACKEND=OpenSSL -DENABLE_ZLIB_COMPRESSION=ON -DBUILD_SHARED_LIBS=OFF \
        -DBUILD_EXAMPLES=OFF -DBUILD_TESTING=OFF
    cmake --build "$work/build" --target install >/dev/null
    rm -rf "$work/lists" "$work/build"
}

# Installs the packages under build/deps/$1.
provide_from_conda_forge() {
    local prefix="$deps/$1"
    shift
    [[ $(cat "$prefix/packages" 2>/dev/null) != "$*" ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "dev: conda-forge provides $*. Install micromamba first." >&2
        exit 1
    fi
    echo "dev: installing $* under build/deps"
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@"
    echo "$*" >"$prefix/packages"
}

provide_frameworks() {
    provide_from_conda_forge frameworks python=3.11 pytorch-cpu torchvision tensorboard lightning transformers \
        accelerate keras ultralytics mmengine wandb mlflow-skinny alembic sqlalchemy
}

unpack_servers() {
    provide_from_conda_forge minio minio-server
    has_apt || return 0
    local servers="$deps/servers" work="$deps/servers-download" package archive
    [[ $(cat "$servers/packages" 2>/dev/null) != "${server_packages[*]}" ]] || return 0
    echo "dev: unpacking ${server_packages[*]} under build/deps"
    rm -rf "$servers" "$work"
    private_apt "$work" update
    for package in "${server_packages[@]}"; do
        private_apt "$work" download "$package" ||
            echo "dev: $package could not be fetched on $(system_name). The tests that need it will fail." >&2
    done
    local fetched=("$work"/*.deb)
    for archive in "${fetched[@]}"; do
        dpkg-deb -x "$archive" "$servers"
    done
    rm -rf "$work"
    ((${#fetched[@]} < ${#server_packages[@]})) || echo "${server_packages[*]}" >"$servers/packages"
}
