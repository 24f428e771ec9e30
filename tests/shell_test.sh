# What the shell tests share. Sourcing it enters a scratch folder with a space in its path.
# CTest sets BUILD_DIR, the build of hip-samples under test.
# shellcheck disable=SC2034 # The variables are for the tests that source this.
set -euo pipefail

source_dir=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
here=$(dirname "$(realpath "$0")")
toolchains=${BUILD_DIR:?run this test through ctest}/toolchains
scratch=$(realpath "$(mktemp -d "${TMPDIR:-/tmp}/hip samples.XXXXXX")")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
  printf 'FAILED: %s\n' "$*" >&2
  exit 1
}

skip() {
  echo "Skipped: $*"
  exit 77
}

needs() { command -v "$1" >/dev/null || skip "install ${2:-$1}"; }

# Usage: expect STATUS COMMAND...   Leaves what the command printed in $output.
expect() {
  local wanted=$1 status=0
  shift
  output=$("$@" 2>&1) || status=$?
  ((status == wanted)) || fail "'$*' exited with $status, not $wanted:"$'\n'"$output"
}

# Whether $output holds a text. CMake wraps its messages, so any white space counts as one space.
printed() { [[ $(tr -s '[:space:]' ' ' <<<"$output") == *"$1"* ]]; }
says() { printed "$1" || fail "expected '$1' in:"$'\n'"$output"; }
never_says() { ! printed "$1" || fail "did not expect '$1' in:"$'\n'"$output"; }

# Usage: fake PATH SHELL_CODE   Writes a program that stands in for a tool.
fake() {
  mkdir -p "$(dirname "$1")"
  printf '#!/bin/sh\n%s\n' "$2" >"$1"
  chmod +x "$1"
}

# Usage: build_and_test FOLDER CMAKE_OPTION...   As a user would, in FOLDER/build.
build_and_test() {
  local folder=$1
  shift
  expect 0 cmake -S "$folder" -B "$folder/build" "$@"
  expect 0 cmake --build "$folder/build"
  expect 0 ctest --test-dir "$folder/build" --output-on-failure --no-tests=error
}

# Usage: make_repository FOLDER   Commits the source tree as it is now to a new git repository.
make_repository() {
  needs git
  mkdir "$1"
  local entry
  for entry in "$source_dir"/*; do
    [[ -e $entry/CMakeCache.txt ]] || cp -r "$entry" "$1"
  done
  git -C "$1" init --quiet
  git -C "$1" add .
  git -C "$1" -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false \
    commit --quiet --message snapshot
}
