"""Finds the project's files, also in a source archive that has no git data."""

import os
from pathlib import Path

from sample_support import ROOT


def project_files(top=ROOT):
    """Everything under `top` but hidden folders and build trees."""
    for folder, children, names in os.walk(top):
        if "CMakeCache.txt" in names and Path(folder) != top:
            children.clear()
            continue
        children[:] = sorted(name for name in children if not name.startswith((".", "__")))
        yield from (Path(folder, name) for name in sorted(names))


def text_under(top, *suffixes):
    files = (file for file in project_files(top) if file.suffix in suffixes)
    return "\n".join(file.read_text(errors="replace") for file in files)


PAGES = [file for file in project_files() if file.suffix == ".md"]
CODE = (".hip", ".cu", ".cuh", ".cpp", ".hpp", ".h", ".inc")
CMAKE = (".txt", ".cmake", ".in")
