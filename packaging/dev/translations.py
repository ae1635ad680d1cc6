"""Checks that every tr() string has a finished translation with the same placeholders and keyboard accelerator."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
LUPDATE = shutil.which("lupdate", path="/usr/lib/qt6/bin") or "lupdate"
PLACEHOLDER = re.compile(r"%[1-9n]|&(?=[A-Za-z])")


def update(catalogue: Path) -> list[str]:
    """Brings the file in line with the code. Returns the classes whose strings would be looked up elsewhere."""
    options = ["-silent", "-locations", "none", "-no-obsolete", "-I", "."]
    command = [LUPDATE, *options, "app", "core", "widgets", "-ts", str(catalogue)]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    return [line for line in result.stderr.splitlines() if "Q_OBJECT" in line or "without context" in line]


def faults_in(catalogue: Path) -> list[str]:
    faults = []
    for message in ElementTree.parse(catalogue).iter("message"):
        source = message.findtext("source", "")
        text = message.findtext("translation", "")
        if not text or message.find("translation[@type]") is not None:
            faults.append(f"not translated: {source}")
        elif sorted(PLACEHOLDER.findall(source)) != sorted(PLACEHOLDER.findall(text)):
            faults.append(f"placeholders or accelerator differ: {source}")
    return faults


def check(fix: bool) -> bool:
    faults = []
    for catalogue in sorted((ROOT / "translations").glob("*.ts")):
        with tempfile.TemporaryDirectory() as folder:
            checked = catalogue if fix else Path(shutil.copy(catalogue, folder))
            faults += [f"{catalogue.relative_to(ROOT)}: {fault}" for fault in update(checked) + faults_in(checked)]
    for fault in faults:
        print(fault)
    return not faults
