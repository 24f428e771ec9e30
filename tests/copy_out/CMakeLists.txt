# tests/amd and tests/samples build the copies for the other back ends.
foreach(sample IN LISTS HIP_SAMPLES)
  if(NOT TARGET ${sample})
    add_skipped_test(copy_out.cpu.${sample} "install libclang-dev and llvm-dev, version 15 or newer")
  elseif(sample STREQUAL "hipify_demo")
    # Its copy compiles the whole translator again, which goes faster unoptimised.
    add_shell_test(copy_out.cpu.${sample} copy_sample.sh SLOW
                   ARGS ${sample} -DCMAKE_BUILD_TYPE=None "-DLLVM_DIR=${LLVM_DIR}")
  else()
    add_shell_test(copy_out.cpu.${sample} copy_sample.sh ARGS ${sample})
  endif()
endforeach()
