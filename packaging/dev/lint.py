"""Runs clang-format and clang-tidy on all code, and checks the translations and that includes point one way.

clang-tidy spends most of its time on Qt's headers, so it reads each folder as one unit, from CMake's unity build.
A clean result is remembered under a hash of the unit, the project files it reaches, its compile command and the
tool's configuration, so only what a change can affect is checked again.
"""

import argparse
import functools
import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import translations

ROOT = Path(__file__).resolve().parents[2]
CACHE = ROOT / "build" / "tidy-cache"
FORMAT = "clang-format-19"
TIDY = "clang-tidy-22"  # Earlier versions search system headers too, and take several times as long.
INCLUDE = re.compile(r'^#include "([^"]+)"', re.MULTILINE)
# A folder may include itself and those before it.
CORE = (
    "base host ssh cloud logs diagnosis series merge formats devices jobs sources store ingest media runs "
    "transfers checkpoints formulas compare projects workspace notify away demo"
).split()
WIDGETS = (
    "theme common connection charts log media devices transfers checkpoints jobs export compare runs away hosts help"
).split()
LAYERS = [*(f"core/{name}" for name in CORE), *(f"widgets/{name}" for name in WIDGETS), "app", "tests"]


def sources() -> list[Path]:
    folders = ("app", "core", "widgets", "tests")
    return sorted(path for folder in folders for path in (ROOT / folder).rglob("*") if path.suffix in (".cpp", ".h"))


@functools.cache
def includes(path: Path) -> tuple[Path, ...]:
    named = ((ROOT / name).resolve() for name in INCLUDE.findall(path.read_text(encoding="utf-8")))
    return tuple(header for header in named if header.is_file())


def reachable(path: Path) -> list[Path]:
    found = {path}
    pending = [path]
    while pending:
        fresh = set(includes(pending.pop())) - found
        found |= fresh
        pending += fresh
    return sorted(found)


def is_own(unit: Path) -> bool:
    """The others are the output of moc and rcc."""
    return unit.parent.name == "Unity" or not unit.resolve().is_relative_to(ROOT / "build")


def layer(path: Path) -> int:
    return next(index for index, folder in enumerate(LAYERS) if path.is_relative_to(ROOT / folder))


def check_layers(files: list[Path]) -> bool:
    faults = [
        f"{path.relative_to(ROOT)}: includes {header.relative_to(ROOT)}, which lies above it"
        for path in files
        for header in includes(path)
        if layer(header) > layer(path)
    ]
    for fault in faults:
        print(fault)
    return not faults


def tidy(build: Path, salt: bytes, entry: dict[str, str]) -> bool:
    path = Path(entry["file"])
    digest = hashlib.sha256(salt + entry["command"].replace(str(ROOT), "").encode())
    for part in reachable(path):
        digest.update(part.read_bytes())
    stamp = CACHE / digest.hexdigest()
    if stamp.exists():
        return True
    command = [TIDY, "--quiet", "-p", str(build), f"--extra-arg=-I{CACHE}", "--extra-arg=-w", str(path)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode == 0:
        stamp.touch()
    else:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder with compile_commands.json")
    parser.add_argument("--fix", action="store_true", help="reformat, and add new strings to the translations")
    arguments = parser.parse_args()

    files = sources()
    mode = ["-i"] if arguments.fix else ["--dry-run", "--Werror"]
    formatted = subprocess.run([FORMAT, *mode, *map(str, files)], check=False).returncode == 0
    layered = check_layers(files)
    translated = translations.check(arguments.fix)

    CACHE.mkdir(parents=True, exist_ok=True)
    # Test files include their moc output, which only a build makes; an empty file stands in for it.
    for path in files:
        (CACHE / f"{path.stem}.moc").touch()
    salt = subprocess.check_output([TIDY, "--version"]) + (ROOT / ".clang-tidy").read_bytes()
    database: list[dict[str, str]] = json.loads((arguments.build / "compile_commands.json").read_text())
    entries = [entry for entry in database if is_own(Path(entry["file"]))]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(functools.partial(tidy, arguments.build, salt), entries))

    print(f"lint: {len(files)} files, {results.count(False)} of {len(results)} units with clang-tidy findings")
    return 0 if formatted and layered and translated and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
