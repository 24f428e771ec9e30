"""What the samples do before they need a device. Every run here has none."""

import unittest

from sample_support import NO_DEVICES, SAMPLES, SampleTest, program, run

NOT_NUMBERS = ("", "abc", "12x", "-1", "1.5", "1e6", "0x10", " 1", "+1", "9" * 30)


def start(sample, *arguments):
    return run(program(sample), *arguments, env=NO_DEVICES)


def device_option(sample):
    return "--devices" if sample == "multi_gpu_vector_sum" else "--device"


class Arguments(SampleTest):
    def test_help(self):
        for sample in SAMPLES:
            result = start(sample, "--help")
            self.assertEqual(result.returncode, 0)
            for text in (f"Usage: {sample}", "--elements", device_option(sample)):
                self.assertIn(text, result.stdout)

    def test_no_device_exits_77_with_advice(self):
        for sample in SAMPLES:
            with self.subTest(sample):
                self.assert_stopped(start(sample), 77, "no usable device", "rocminfo", "hipsim")

    def test_bad_element_counts(self):
        # The last two fit in 64 bits, but their size in bytes does not.
        for sample in SAMPLES:
            for count in (*NOT_NUMBERS, "0", str(2**62), str(2**64 - 1)):
                with self.subTest(sample, count=count):
                    result = start(sample, "--elements", count)
                    self.assert_stopped(result, 2, "--elements", f"'{count}'", "--help")

    def test_bad_devices(self):
        for sample in SAMPLES:
            option = device_option(sample)
            for device in (*NOT_NUMBERS, str(2**32), ",", "0,", ",0", "0,,0", "0,x", "0;0"):
                with self.subTest(sample, device=device):
                    self.assert_stopped(start(sample, option, device), 2, option)

    def test_malformed_command_lines(self):
        for sample in SAMPLES:
            with self.subTest(sample):
                self.assert_stopped(start(sample, "--nonsense"), 2, "unknown option '--nonsense'")
                self.assert_stopped(start(sample, "1000"), 2, "unknown option '1000'")
                self.assert_stopped(start(sample, "--elements"), 2, "--elements needs a value")
                self.assert_stopped(start(sample, *["--elements", "1"] * 2), 2, "given twice")


if __name__ == "__main__":
    unittest.main()
