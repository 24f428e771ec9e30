"""Puts each fault of mutants.py into a copy of $SAMPLE. The sample's own tests must notice."""

import os
import unittest

from mutants import MUTANTS
from sample_support import Project, SampleTest, output

SAMPLE = os.environ["SAMPLE"]


class Mutants(SampleTest):
    def test_each_fault_fails_the_samples_own_tests(self):
        project = Project.copy_of(SAMPLE, self.scratch())
        project.build()
        unchanged = project.ctest()
        self.assertEqual(unchanged.returncode, 0, output(unchanged))

        self.assertGreaterEqual(len(MUTANTS[SAMPLE]), 6)
        for fault, file, old, new in MUTANTS[SAMPLE]:
            with self.subTest(fault), project.edited(file, old, new):
                result = project.ctest("--stop-on-failure")
                self.assertNotEqual(result.returncode, 0, "the sample's tests still pass")
                # A crash or a timeout would be luck. The sample or hipsim must say what is wrong.
                self.assertIn("error: ", result.stdout)
                print(f"caught: {fault}")


if __name__ == "__main__":
    unittest.main()
