#!/usr/bin/env python3
"""Draws gpu_benchmark's output as an SVG bar chart, on standard output."""

import argparse
import re
import sys
from dataclasses import dataclass
from html import escape
from pathlib import Path

WIDTH, MARGIN, LABEL_WIDTH, LONGEST_BAR, ROW_HEIGHT = 760, 20, 250, 380, 26
SAMPLE_COLOUR, YARDSTICK_COLOUR = "#0969da", "#8c959f"


@dataclass
class Bar:
    name: str
    value: float


def read_bars(output: str, table: str, unit: str) -> list[Bar]:
    """The column headed `unit`, of the first table headed `table`."""
    match = re.search(rf"^\| {re.escape(table)} \|.*\n(\|.*\n)+", output, re.MULTILINE)
    if not match:
        raise ValueError(f"it has no table '{table}'")
    head, _, *rows = ([cell.strip() for cell in row.split("|")] for row in match[0].splitlines())
    return [Bar(row[1], float(row[head.index(unit)])) for row in rows]


def text(x: float, y: int, content: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y}"{attributes}>{escape(content)}</text>'


def draw_panel(top: int, title: str, bars: list[Bar], unit: str, digits: int) -> list[str]:
    shapes = [text(MARGIN, top, title, ' font-weight="bold"')]
    left, largest = MARGIN + LABEL_WIDTH, max(bar.value for bar in bars)
    for row, bar in enumerate(bars, start=1):
        y, length = top + row * ROW_HEIGHT, LONGEST_BAR * bar.value / (largest or 1)
        colour = YARDSTICK_COLOUR if bar.name.startswith("Yardstick") else SAMPLE_COLOUR
        shapes += [
            text(MARGIN, y, bar.name),
            f'<rect x="{left}" y="{y - 14}" width="{length:.1f}" height="18" fill="{colour}"/>',
            text(left + length + 8, y, f"{bar.value:,.{digits}f} {unit}"),
        ]
    return shapes


def draw(output: str) -> str:
    machine = re.search(r"device \d+: (.*) \(architecture .*\), (\d+) floats", output)
    if not machine:
        raise ValueError("it has no line that names the device")
    title = f"c = a + b on {int(machine[2]):,} floats, {machine[1]}"
    shapes = [text(MARGIN, 30, title, ' font-size="16" font-weight="bold"')]
    top = 64
    for table, unit, digits, hint in (
        ("Whole job, host to host", "ms", 1, "shorter is better"),
        ("Kernel alone", "GB/s", 0, "longer is better"),
    ):
        bars = read_bars(output, table, unit)
        shapes += draw_panel(top, f"{table} ({hint})", bars, unit, digits)
        top += (len(bars) + 1) * ROW_HEIGHT + 14
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{top - MARGIN}"'
            ' font-family="sans-serif" font-size="13" fill="#1f2328">',
            f"<title>{escape(title)}</title>",
            '<rect width="100%" height="100%" rx="6" fill="#ffffff"/>',
            *shapes,
            "</svg>",
        ]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="the output, or a page that holds it")
    file = parser.parse_args().file
    try:
        print(draw(file.read_text(encoding="utf-8")))
    except (OSError, ValueError, IndexError) as error:
        sys.exit(f"chart.py: cannot read {file} as gpu_benchmark's output: {error}")


if __name__ == "__main__":
    main()
