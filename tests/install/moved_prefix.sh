#!/usr/bin/env bash
# The CPack archive holds what cmake --install gives, and works in another place on its own.
# shellcheck source=tests/shell_test.sh
source "$(dirname "$0")/../shell_test.sh"

list() { (cd "$1" && find . ! -type d | sort); }

expect 0 cmake --install "$BUILD_DIR" --prefix "$scratch/installed"
expect 0 cpack --config "$BUILD_DIR/CPackConfig.cmake" -B "$scratch/archive"
tar -xf archive/hip-samples-*.tar.gz
prefix="$scratch/moved prefix"
mv hip-samples-* "$prefix"
expect 0 diff <(list installed) <(list "$prefix")
rm -r installed archive
share=$prefix/share/hip-samples

echo "Nothing in it leads back to the checkout or the build"
[[ -z $(find "$prefix" -type l -lname '/*') ]] || fail "it holds an absolute link"
expect 1 grep -rIlF -e "$source_dir/" -e "$BUILD_DIR/" "$prefix"
for file in "$prefix"/bin/* "$prefix"/lib/*.so; do
  output=$(readelf --dynamic "$file" 2>&1 || true)
  never_says "$BUILD_DIR/"
done

echo "The built programs run"
backend=$(sed -n 's/^HIP_CONFIGURED_BACKEND:INTERNAL=//p' "$BUILD_DIR/CMakeCache.txt")
while read -r sample; do
  [[ -f $share/$sample/CMakeLists.txt ]] || fail "the sources of $sample are missing"
  [[ -e $BUILD_DIR/bin/$sample ]] || continue
  status=0
  PATH=$prefix/bin:$PATH "$sample" --elements 1000 || status=$?
  [[ $status == 0 || ($status == 77 && $backend != cpu) ]] || fail "$sample exited with $status"
done <"$share/samples.txt"
if [[ -e $BUILD_DIR/bin/hipify ]]; then
  echo 'int f(void* p) { return cudaFree(p); }' >free.cu
  expect 0 "$prefix/bin/hipify" free.cu
  says "hipFree(p)"
fi

echo "A project started from it builds with it alone"
expect 0 "$share/scripts/new-project" module_api_global my_module
build_and_test my_module --toolchain "$share/toolchains/cpu.cmake" -DHIP_REQUIRE_DEVICE=ON
expect 0 ldd my_module/build/my_module
says "$prefix/lib/libhipsim.so"
expect 0 "$prefix/bin/hipsim-cc" -M my_module/kernels.hip
says "prefix/include/hipsim/hip/hip_runtime.h"
never_says "$source_dir/"

if [[ -n ${CUDACXX:-} ]]; then
  expect 0 cmake -S my_module -B nvidia --toolchain "$share/toolchains/nvidia.cmake"
  expect 0 cmake --build nvidia --target my_module_kernels
fi
