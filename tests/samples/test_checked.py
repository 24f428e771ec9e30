"""Builds $SAMPLE with hipsim-cc --check: silent as it is, and as its README says when broken."""

import os
import re
import shlex
import unittest
from pathlib import Path

from readme import code_blocks, section
from sample_support import STRICT, Project, SampleTest, output, run, sources

SAMPLE = os.environ["SAMPLE"]


def side_of(diff, sign):
    return "".join(line[1:] for line in diff.splitlines(keepends=True) if line.startswith(sign))


def comparable(report):
    """Without what differs between runs: folders, which block came first, and line breaks."""
    varying = r"[\w./]*/|block \(.*?\)|offset \d+"
    return " ".join(re.sub(varying, "", report).split())


class Checked(SampleTest):
    def test_is_silent_until_broken(self):
        project = Project.copy_of(SAMPLE, self.scratch(), "-DHIPSIM_CHECK=ON")
        project.build()
        # The tests that feed it a bad file earn their note.
        result = project.ctest("--verbose", "--exclude-regex", "_file$", env=STRICT)
        self.assertEqual(result.returncode, 0, output(result))
        self.assertNotIn("hipsim:", output(result))
        self.assertNotIn("Skipped", output(result))

        exercise = section((project.source / "README.md").read_text(), "Break it")
        [diff] = code_blocks(exercise, "diff")
        [commands] = code_blocks(exercise, "sh")
        [report] = code_blocks(exercise, "text")
        old, new = side_of(diff, "-"), side_of(diff, "+")
        [file] = (file for file in sources(project.source) if old in file.read_text())
        name, *arguments = shlex.split(commands.splitlines()[-1])
        with project.edited(file, old, new):
            broken = run(project.build_dir / Path(name).name, *arguments)
        self.assertEqual(broken.returncode, 1, output(broken))
        for excerpt in report.split("...\n"):
            self.assertIn(comparable(excerpt), comparable(broken.stderr), broken.stderr)


if __name__ == "__main__":
    unittest.main()
