"""Set up what is needed in .venv, then run it. Needs nothing but Python 3.11 or newer.

python run.py [STREAMLIT OPTIONS]     the app
python run.py test [PYTEST OPTIONS]   the tests
python run.py benchmark [PART ...]    the benchmarks
"""

import os
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def python(*arguments: str, quiet: bool = False) -> int:
    output = subprocess.DEVNULL if quiet else None
    return subprocess.call([PYTHON, *arguments], cwd=ROOT, stdout=output, stderr=output)


def install(*extras: str) -> None:
    """Installs only when the requirements have changed, so that a second start works offline."""
    wanted = {*(ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines(), *extras}
    record = ENVIRONMENT / "installed.txt"
    if record.exists() and wanted <= set(record.read_text(encoding="utf-8").splitlines()):
        return
    if not record.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    print("Installing packages into .venv. This takes a minute or two, once.", flush=True)
    if python("-m", "pip", "install", "--quiet", "-r", "requirements.txt", *extras):
        sys.exit("The packages could not be installed; see pip's message above.")
    record.write_text("\n".join(sorted(wanted)), encoding="utf-8")


def chromium_starts() -> bool:
    return python("-c", "from tests.harness import chromium\nwith chromium(): pass", quiet=True) == 0


def provide_chromium() -> None:
    if chromium_starts():
        return
    print("Installing Chromium for the browser tests.", flush=True)
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.call(["apt-get", "update", "-qq"])
        subprocess.call(["apt-get", "install", "-y", "-qq", "chromium"])
        if chromium_starts():
            return
    python("-m", "playwright", "install", "--with-deps", "chromium")
    if not chromium_starts():
        sys.exit("No Chromium would start. Install one and put it on PATH, or set CHROMIUM to its path.")


def main(arguments: list[str]) -> int:
    modules = {"test": ["pytest", "-n", "2"], "benchmark": ["benchmarks"]}
    if not arguments or arguments[0] not in modules:
        install()
        return python("-m", "regression_ui.server.command", *arguments)
    install(*tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["dependency-groups"]["dev"])
    provide_chromium()
    return python("-m", *modules[arguments[0]], *arguments[1:])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
