# The options and the configure step of scripts/demo and scripts/test. Needs common.sh.
# shellcheck disable=SC2034,SC2154 # The variables are shared with the scripts that source this.

# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"

build=$root/build
may_install=true
cmake_options=()
trailing_options=()
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
sample_needs=(cmake g++ make libboost-context-dev clang-libraries)
test_needs=(ninja-build git python3 gdb libgtest-dev doctest-dev librapidcheck-dev llvm-tools clang
  hipcc)

parse_build_options() {
  while (($#)); do
    case $1 in
      -h | --help) show_help && exit ;;
      --build)
        [[ -n ${2:-} ]] || usage_error "--build needs a folder"
        build=$(realpath -m -- "$2")
        shift
        ;;
      --no-install) may_install=false ;;
      -D?*) cmake_options+=("$1") ;;
      --) shift && break ;;
      *) usage_error "unknown option '$1'" ;;
    esac
    shift
  done
  trailing_options=("$@")
}

configure() {
  require_build_tools
  if have ninja; then export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}; fi
  cmake -S "$root" -B "$build" "${cmake_options[@]}"
}
