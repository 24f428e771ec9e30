#!/usr/bin/env bash
# The choice of back end, compiler and architectures, on made-up machines.
# shellcheck disable=SC2016 # The fake tools expand their own arguments.
# shellcheck source=tests/shell_test.sh
source "$(dirname "$0")/../shell_test.sh"

unset ROCM_PATH HIP_PATH HIPCXX CUDACXX CUDAToolkit_ROOT
[[ ! -e /dev/kfd || -w /dev/kfd ]] || skip "join the group of /dev/kfd; its permissions decide first"

# Usage: fake_rocm FOLDER LLVM_SUBFOLDER   Its clang knows three architectures.
fake_rocm() {
  mkdir -p "$1/include/hip"
  printf '#define HIP_VERSION_%s\n' 'MAJOR 7' 'MINOR 1' 'PATCH 25' >"$1/include/hip/hip_version.h"
  fake "$1/$2/bin/clang++" 'case "$*" in *=gfx90a*|*=gfx1030\ *|*=gfx1100\ *) ;; *) exit 1 ;; esac'
}

amd_gpus() {
  local gpu
  fake tools/rocminfo "cat '$scratch/agents'"
  echo '  Name:   AMD Ryzen 9 7950X' >agents
  for gpu in "$@"; do
    printf '  Name:   %s\n' "$gpu" "amdgcn-amd-amdhsa--$gpu:xnack-" amdgcn-amd-amdhsa--gfx11-generic
  done >>agents
}

nvidia_gpus() { fake tools/nvidia-smi "printf '%s\n' $*"; }

# Usage: choose STATUS BACKEND CMAKE_OPTION...
choose() {
  expect "$1" cmake "-DROCM_PATH=$scratch/rocm" "-DCUDAToolkit_ROOT=$scratch/cuda" \
    "-DHIP_BACKEND=$2" "${@:3}" -P "$here/choose.cmake"
}

PATH=$scratch/tools:$PATH
fake tools/amdgpu-arch 'exit 1'
fake tools/rocm_agent_enumerator 'echo gfx000'
fake tools/nvidia-smi 'echo "couldn.t communicate with the NVIDIA driver 580.1"; exit 9'
amd_gpus

echo "A GPU without its compiler is not usable, and a choice never falls back"
nvidia_gpus 9.0
amd_gpus gfx90a
choose 0 auto
says "HIP back end: cpu"
says "AMD GPU but no HIP compiler"
says "NVIDIA GPU but no nvcc"
choose 1 amd
says "ROCM_PATH ('$scratch/rocm') holds no HIP"
choose 1 cuda
says "Choose auto, amd, nvidia or cpu"

echo "A compiler without its GPU is not usable"
fake_rocm rocm llvm
fake cuda/bin/nvcc 'printf "%s\n" sm_75 sm_80 sm_90 sm_100'
fake tools/nvidia-smi 'echo "cannot reach driver 580.1"; exit 9'
amd_gpus
choose 0 auto
says "cpu (HIP 7.1.25 is installed but there is no AMD GPU; nvcc is installed but there is no NVIDIA"
says "-DHIP_BACKEND=amd"
choose 0 amd
says "HIP architectures: gfx90a;gfx1030 (no usable GPU"
says "Compiler: $scratch/rocm/llvm/bin/clang++"
choose 0 nvidia
says "HIP architectures: 75 (no usable GPU"

echo "NVIDIA GPUs get the newest architecture that they run"
nvidia_gpus 9.0 8.6 12.0 9.0
choose 0 auto
says "HIP back end: nvidia"
says "HIP architectures: 90;80;100 ("
nvidia_gpus 6.1
choose 0 auto
says "HIP back end: cpu"
says "no longer supports the sm_61 GPU"

echo "An integrated GPU beside a discrete one: both if the compiler knows both"
amd_gpus gfx1030 gfx1100 gfx1100
choose 0 auto
says "HIP back end: amd"
says "HIP architectures: gfx1030;gfx1100 ("
amd_gpus gfx1036 gfx1100
choose 0 auto
says "HIP architectures: gfx1100 ("
says "does not know this machine's gfx1036"
amd_gpus gfx1201
choose 0 auto
says "HIP back end: cpu"
says "too old for the AMD GPU gfx1201"

echo "Without rocminfo, the other tools are asked"
fake tools/rocminfo 'exit 1'
fake tools/rocm_agent_enumerator 'printf "%s\n" gfx000 gfx90a:sramecc+:xnack-'
choose 0 auto
says "HIP architectures: gfx90a ("

echo "The user's architectures come first, and are checked"
choose 0 auto -DCMAKE_HIP_ARCHITECTURES=gfx1100
never_says "HIP architectures:"
choose 0 auto "-DGPU_TARGETS=gfx90a:xnack-;gfx1100"
says "HIP architectures: gfx90a:xnack-;gfx1100 (from GPU_TARGETS)"
choose 1 amd "-DCMAKE_HIP_ARCHITECTURES=gfx90a;sm_90"
says "CMAKE_HIP_ARCHITECTURES has 'sm_90'"
choose 1 amd -DHIPSIM_CHECK=ON
says "HIPSIM_CHECK needs the cpu back end"

echo "The newest install layout"
rm -r rocm
fake_rocm rocm/core-7.9 lib/llvm
fake_rocm rocm/core-7.10 lib/llvm
choose 0 amd
says "Compiler: $scratch/rocm/core-7.10/lib/llvm/bin/clang++"
