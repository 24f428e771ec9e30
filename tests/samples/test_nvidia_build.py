"""The samples compile and link with nvcc, and skip cleanly where there is no GPU."""

import unittest

from sample_support import SampleTest, assert_every_test_skips, build_all_samples


class NvidiaBuild(SampleTest):
    def test_builds_and_skips(self):
        assert_every_test_skips(self, build_all_samples(self.scratch(), "nvidia"))


if __name__ == "__main__":
    unittest.main()
