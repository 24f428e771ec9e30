#!/usr/bin/env bash
# A new project passes its own CI workflow untouched. The workflow clones hip-samples, here from a
# local repository, and builds hipsim from that clone.
# shellcheck source=tests/shell_test.sh
source "$(dirname "$0")/../shell_test.sh"

needs ninja ninja-build
make_repository upstream
expect 0 upstream/scripts/new-project static_host_library my-library
cd my-library
workflow=.github/workflows/test.yml

# The workflow's variables and commands as one script; the tools are installed already.
{
  echo 'sudo() { :; }'
  sed -n '/^env:/,/^$/s/^  \([A-Z_]*\): /export \1=/p' "$workflow"
  sed -n 's/^          //p' "$workflow"
} >"$scratch/steps.sh"
# Unoptimised, hipsim compiles faster.
expect 0 env CMAKE_BUILD_TYPE=None bash -e "$scratch/steps.sh"
says "my-library.host_linked"
says "100% tests passed"
never_says Skipped

echo "The build leaves nothing for git to pick up"
git init --quiet
expect 0 git status --porcelain
never_says build
never_says hip-samples/
