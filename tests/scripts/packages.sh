#!/usr/bin/env bash
# What the scripts install or list, with stand-ins for apt.
# shellcheck disable=SC2016 # The fake tools expand their own arguments.
# shellcheck source=tests/shell_test.sh
source "$(dirname "$0")/../shell_test.sh"

fake tools/apt-get 'echo "$*" >>calls'
fake tools/apt-cache 'case $* in
  "depends llvm-dev") echo "  Depends: llvm-$(cat default_llvm)-dev" ;;
  "policy unpackaged-tool") echo "  Candidate: (none)" ;;
  *) echo "  Candidate: 1.0" ;;
esac'
fake tools/id 'cat user_id'
fake tools/sudo 'echo sudo >>calls; exec "$@"'
PATH=$scratch/tools:$PATH
export OS_RELEASE=$scratch/os-release

# Usage: provide_on OS_RELEASE_LINE true|false NEED...   Clang's libraries count as missing.
provide_on() {
  echo "$1" >os-release
  : >calls
  expect 0 bash -euc 'source "$0/scripts/lib/common.sh"; source "$root/scripts/lib/packages.sh"
    has_clang_libraries() { false; }; provide "$@"' "$source_dir" "${@:2}"
}
apt_saw() { output=$(<calls); }

echo 0 >user_id
echo 14 >default_llvm
provide_on ID=debian true bash
[[ ! -s calls && -z $output ]] || fail "nothing was missing, yet: $output $(<calls)"

provide_on ID=debian true bash absent-tool unpackaged-tool clang-libraries
says "missing: absent-tool unpackaged-tool clang-libraries. Installing"
says "has no unpackaged-tool"
apt_saw
says "install -y --no-install-recommends absent-tool libclang-15-dev libclang-cpp15-dev llvm-15-dev"
never_says sudo

echo 1000 >user_id
echo 19 >default_llvm
provide_on 'ID_LIKE="ubuntu debian"' true clang-libraries
apt_saw
says sudo
says libclang-19-dev

for machine in "ID=fedora true" "ID=debian false"; do
  provide_on "${machine% *}" "${machine#* }" bash absent-tool
  says "these are missing"
  says absent-tool
  [[ ! -s calls ]] || fail "apt-get ran for '$machine'"
done

fake tools/cmake 'echo "cmake version 3.22.1"'
expect 1 "$source_dir/scripts/demo" --no-install --build "$scratch/build"
says "CMake 3.22.1 is too old"
