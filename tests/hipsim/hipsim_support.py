"""Builds and runs programs with hipsim-cc, in a scratch folder."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = Path(__file__).resolve().parent / "programs"
HIPSIM_CC = Path(os.environ["BUILD_DIR"]) / "bin" / "hipsim-cc"


def run(command, cwd=None, timeout=300, **variables):
    """Runs with none of the caller's hipsim settings."""
    environment = {key: value for key, value in os.environ.items() if not key.startswith("HIPSIM_")}
    return subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env=environment | variables,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=timeout,
        check=False,
    )


def reports_in(text):
    return [line for line in text.splitlines() if line.startswith("hipsim:")]


class ScratchCase(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="hipsim test "))
        self.addCleanup(shutil.rmtree, self.folder)

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def attempt(self, *command, **variables):
        return run(command, cwd=self.folder, **variables)

    def succeed(self, *command, **variables):
        result = self.attempt(*command, **variables)
        self.assertEqual(result.returncode, 0, f"{command}\n{result.stdout}{result.stderr}")
        return result

    def compile(self, *arguments, **variables):
        return self.succeed(HIPSIM_CC, *arguments, **variables)

    def pass_silently(self, *command, **variables):
        """For a doctest program: it has cases, they pass, and hipsim says nothing."""
        result = self.succeed(*command, **variables)
        self.assertNotRegex(result.stdout, r"test cases: +0 ")
        self.assertEqual(result.stderr, "")

    def expect_each_mistake_reported(self, program, skip=()):
        listing = self.succeed(program).stdout.splitlines()
        self.assertGreater(len(listing), 20)
        for name, words in (line.split(" ", 1) for line in listing):
            if name in skip:
                continue
            with self.subTest(name):
                result = self.attempt(program, name, HIPSIM_WARNINGS="off")
                self.assertNotEqual(result.returncode, 0)
                self.assertEqual(len(reports_in(result.stderr)), 1, result.stderr)
                self.assertIn(words, result.stderr)
                self.assertRegex(result.stderr, r"subtle_mistakes\.hip:\d+")
                self.assertNotIn("Sanitizer", result.stderr)
