#!/bin/sh
# Usage: expect_failed_assert.sh CONFORMANCE_PROGRAM
#
# A failed assert in a kernel must fail the program, and quote its file and condition.
output=$("$1" --no-skip --test-case=failed_assert 2>&1)
status=$?
case $status:$output in
  77:*) echo "$output" && exit 77 ;;
  0:*) ;;
  *kernels.hip*'answer == 42'* | *'answer == 42'*kernels.hip*) exit 0 ;;
esac
printf 'Exit status %s, and this output:\n%s\n' "$status" "$output"
exit 1
