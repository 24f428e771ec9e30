"""What the tests of the four GPU samples share: running a program, and building a scratch copy."""

import os
import shutil
import subprocess
import tempfile
import unittest
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ("static_host_library", "module_api_global", "vector_add_pinned", "multi_gpu_vector_sum")
NO_DEVICES = {"HIPSIM_DEVICES": "0", "HIP_VISIBLE_DEVICES": "-1", "CUDA_VISIBLE_DEVICES": "-1"}
# Anything that hipsim has to say, a leak included, fails the run.
STRICT = {"HIPSIM_NOTES": "fatal", "HIPSIM_WARNINGS": "fatal"}


def build_dir():
    return Path(os.environ["BUILD_DIR"])


def program(name):
    return build_dir() / "bin" / name


def sources(folder):
    return sorted(p for p in folder.rglob("*") if p.suffix in (".hip", ".cpp", ".hpp"))


def run(*command, env=None, cwd=None, timeout=600):
    """Runs a command with `env` added, and without the caller's own hipsim settings."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("HIPSIM_")}
    return subprocess.run(
        [str(word) for word in command],
        env={**inherited, **(env or {})},
        cwd=cwd,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=timeout,
        check=False,
    )


def output(result):
    return result.stdout + result.stderr


def must_run(*command, **options):
    result = run(*command, **options)
    if result.returncode != 0:
        raise AssertionError(f"{result.args} exited with {result.returncode}:\n{output(result)}")
    return result


class SampleTest(unittest.TestCase):
    def scratch(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        return Path(folder.name)

    def assert_passed(self, result):
        self.assertEqual(result.returncode, 0, output(result))
        self.assertIn("PASSED", result.stdout)
        self.assertNotIn("hipsim:", result.stderr)

    def assert_stopped(self, result, status, *texts):
        self.assertEqual(result.returncode, status, output(result))
        self.assertNotIn("PASSED", result.stdout)
        for text in texts:
            self.assertIn(text, result.stderr)


class Project:
    """A CMake project built with one of the toolchain files."""

    def __init__(self, source, build, backend, *options):
        self.source, self.build_dir = source, build
        toolchain = build_dir() / "toolchains" / f"{backend}.cmake"
        must_run(os.environ["CMAKE"], "-S", source, "-B", build, "--toolchain", toolchain, *options)

    @classmethod
    def copy_of(cls, sample, scratch, *options):
        """A copy of a sample for hipsim. Unoptimised, since compiling takes longer than running."""
        source = shutil.copytree(ROOT / sample, scratch / sample)
        return cls(source, source / "build", "cpu", "-DCMAKE_BUILD_TYPE=Debug", *options)

    def build(self):
        must_run(os.environ["CMAKE"], "--build", self.build_dir)

    def ctest(self, *options, env=None):
        command = os.environ["CTEST"], "--test-dir", self.build_dir, "--no-tests=error"
        return run(*command, "--output-on-failure", "--timeout", "120", *options, env=env)

    @contextmanager
    def edited(self, name, old, new):
        """Builds with `old`, which must occur exactly once in the file, changed to `new`."""
        file = self.source / name
        original = file.read_text()
        if original.count(old) != 1:
            raise AssertionError(f"{name} has {old!r} {original.count(old)} times, not once")
        file.write_text(original.replace(old, new))
        try:
            self.build()
            yield
        finally:
            file.write_text(original)


def build_all_samples(build, backend, *options):
    """All four in one build, with warnings as errors."""
    project = Project(ROOT / "tests/samples/all_samples", build, backend, *options)
    project.build()
    return project


def assert_every_test_skips(case, project):
    result = project.ctest(env=NO_DEVICES)
    case.assertEqual(result.returncode, 0, output(result))
    case.assertNotIn("Passed", result.stdout)
    for sample in SAMPLES:
        case.assertRegex(result.stdout, rf"{sample}\.\w+ \(Skipped\)")
        started = run(project.build_dir / sample / sample, env=NO_DEVICES)
        case.assert_stopped(started, 77, "no usable device")
