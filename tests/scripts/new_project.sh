#!/usr/bin/env bash
# scripts/new-project renames everything, refuses bad names and never overwrites.
# shellcheck source=tests/shell_test.sh
source "$(dirname "$0")/../shell_test.sh"

new_project=$source_dir/scripts/new-project

while read -r sample; do
  expect 0 "$new_project" "$sample" "from $sample/My-app_2"
  cd "from $sample/My-app_2"
  expect 1 grep -rIlF "$sample" .
  [[ -z $(find . -name "*$sample*") ]] || fail "a file is still named after $sample"
  expect 0 grep -F "project(My-app_2 " CMakeLists.txt
  expect 0 grep -F My-app_2 README.md
  expect 0 grep -x /build/ .gitignore
  expect 1 grep -E '@[A-Z]+@' .github/workflows/test.yml
  cd "$scratch"
done <"$source_dir/samples.txt"

echo "Bad names"
mkdir refused
# shellcheck disable=SC2016 # The name must stay text.
for name in 2fast 'two words' 'a&b' '$(touch x)' café a.b .. test all tests OFF no PRIVATE \
  $'a\nb' "$(printf 'a%.0s' {1..65})"; do
  expect 2 "$new_project" static_host_library "refused/$name"
done
expect 2 "$new_project" hipify_demo refused/hipify
expect 2 "$new_project" ../scripts refused/app
says "Choose from: static_host_library"
expect 2 "$new_project" vector_add_pinned
[[ -z $(ls -A refused) ]] || fail "a refusal left $(ls -A refused)"

echo "What exists stays"
mkdir empty full
echo mine | tee full/CMakeLists.txt >file
ln -s nowhere link
for name in empty full file link; do
  expect 1 "$new_project" vector_add_pinned "$name"
  says "exists"
done
[[ $(cat full/* file) == $'mine\nmine' && -z $(ls -A empty) && -L link && ! -e nowhere ]] ||
  fail "something was overwritten"

if command -v git >/dev/null; then
  echo "From a repository with no commit, and from one whose origin holds a token"
  mkdir checkout
  cp -r "$source_dir"/{scripts,vector_add_pinned,samples.txt,LICENSE} checkout
  git init --quiet checkout
  expect 0 checkout/scripts/new-project vector_add_pinned uncommitted
  git -C checkout remote add origin https://user:token@example.org/hip-samples.git
  expect 0 checkout/scripts/new-project vector_add_pinned cloned
  expect 0 grep -F "'https://example.org/hip-samples.git'" cloned/.github/workflows/test.yml
fi

echo "The address stays text"
expect 0 "$new_project" --repository "https://example.org/a&b/it's.git" vector_add_pinned quoted
expect 0 grep -F "REPOSITORY: 'https://example.org/a&b/it''s.git'" quoted/.github/workflows/test.yml
