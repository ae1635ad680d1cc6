"""Copies Qt and the other libraries beside an installed program, so that its folder runs on any recent Linux."""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path

# Every desktop has these, and they must match its own kernel, display, fonts and certificates.
OF_THE_SYSTEM = re.compile(
    r"(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\+\+|z|crypto|ssl|expat|fontconfig|freetype|X11|X11-xcb|xcb))\.so.*"
)
# Those of Ubuntu 22.04.
NEWEST_VERSIONS = {"GLIBC": (2, 35), "GLIBCXX": (3, 4, 30), "CXXABI": (1, 3, 13), "OPENSSL": (3, 0, 2)}
PLUGINS = (
    "platforms/libqxcb.so platforms/libqoffscreen.so tls/libqopensslbackend.so iconengines/libqsvgicon.so "
    "imageformats/libqgif.so imageformats/libqjpeg.so imageformats/libqsvg.so platforminputcontexts/libcompose*.so "
    "platforminputcontexts/libibus*.so platforminputcontexts/libfcitx5*.so"
).split()
COMPILED_IN = ("libarchive-dev", "libexpected-dev", "libprotozero-dev", "libxxhash-dev", "qt6-translations-l10n")


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True)


def needed_by(binary: Path) -> dict[str, Path]:
    """The libraries that it names itself, and where this system has them."""
    places = dict(re.findall(r"(\S+) => (/\S+)", output_of("ldd", binary)))
    names = output_of("patchelf", "--print-needed", binary).split()
    return {name: Path(places[name]) for name in names if not OF_THE_SYSTEM.fullmatch(name)}


def libraries_of(binaries: list[Path]) -> dict[str, Path]:
    found: dict[str, Path] = {}
    pending = list(binaries)
    while pending:
        fresh = {name: path for name, path in needed_by(pending.pop()).items() if name not in found}
        found |= fresh
        pending += fresh.values()
    return found


def too_new_in(binary: Path) -> list[str]:
    needs = output_of("objdump", "-p", binary).partition("Version References:")[2]
    return [
        f"{binary.name} needs {family}_{version}"
        for family, version in re.findall(r"\b([A-Z]+)_([\d.]+)$", needs, re.MULTILINE)
        if family in NEWEST_VERSIONS and tuple(map(int, version.split("."))) > NEWEST_VERSIONS[family]
    ]


def package_of(file: Path) -> str:
    real = file.resolve()
    return output_of("dpkg-query", "--search", f"*/{real.parent.name}/{real.name}").partition(":")[0]


def copy_licences(packages: set[str], folder: Path) -> None:
    shutil.copytree("/usr/share/common-licenses", folder / "common-licenses")
    for package in packages:
        shutil.copy(f"/usr/share/doc/{package}/copyright", folder / f"{package}.txt")
    form = "${source:Package} ${source:Version}\n"
    versions = set(output_of("dpkg-query", "--show", "--showformat", form, *packages).splitlines(keepends=True))
    (folder / "debian-source-versions.txt").write_text("".join(sorted(versions)))


def place(source: Path, target: Path, library_folder: str) -> Path:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)
    subprocess.run(["patchelf", "--set-rpath", f"$ORIGIN/{library_folder}", target], check=True)
    return target


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("prefix", type=Path, help="where `cmake --install` has put the rest")
    arguments = parser.parse_args()
    prefix: Path = arguments.prefix

    qt = dict(line.split(":", 1) for line in output_of("qmake6", "-query").splitlines())
    plugins = [next(Path(qt["QT_INSTALL_PLUGINS"]).glob(pattern)) for pattern in PLUGINS]
    libraries = libraries_of([arguments.program, *plugins])
    placed = [place(arguments.program, prefix / "bin/trainscope", "../lib")]
    placed += [place(path, prefix / "plugins" / path.parent.name / path.name, "../../lib") for path in plugins]
    placed += [place(path, prefix / "lib" / name, ".") for name, path in libraries.items()]

    (prefix / "bin/qt.conf").write_text("[Paths]\nPrefix=..\n")
    (prefix / "translations").mkdir()
    shutil.copy(Path(qt["QT_INSTALL_TRANSLATIONS"]) / "qtbase_zh_CN.qm", prefix / "translations")
    copy_licences({*COMPILED_IN, *map(package_of, [*plugins, *libraries.values()])}, prefix / "licences")

    faults = [fault for binary in placed for fault in too_new_in(binary)]
    for fault in faults:
        print(f"{fault}, which Ubuntu 22.04 lacks. Make this package on Debian 12.", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
