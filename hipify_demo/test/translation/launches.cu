// RUN: %hipify -hip-kernel-execution-syntax --diff %s | %only_these_lines
// RUN: %hipify -cuda-kernel-execution-syntax %s | cmp - %s
#include <hip/hip_runtime.h>
#include <utility>
#define SHAPE 1, 1

template <class T> __global__ void kernel(T) {}
__global__ void idle() {}
struct Holder { void (*run)(); };
template <class T> struct Box {};

void go(Holder* holder, hipStream_t stream, int n) {
  ::idle<<<dim3{1, 2}, n >> 1, 0, stream>>>();
  // CHECK: +: hipLaunchKernelGGL(::idle, (dim3{1, 2}), n >> 1, 0, stream);
  kernel<Box<Box<int>>*><<<1, 1, sizeof(Box<int>)>>>(nullptr);
  // CHECK: +: hipLaunchKernelGGL(HIP_KERNEL_NAME(kernel<Box<Box<int>>*>), 1, 1, sizeof(Box<int>), 0, nullptr);
  if (n) (*holder->run)<<<n < 2 ? 1 : 2, 1>>>();
  // CHECK: +: if (n) hipLaunchKernelGGL((*holder->run), n < 2 ? 1 : 2, 1, 0, 0);
  holder[0].run<<<1, // blocks
                  2>>>();
  // CHECK: +: hipLaunchKernelGGL(holder[0].run, 1, // blocks
  // CHECK: +: 2, 0, 0);

  // The macro would not compile in these places, and chevrons do.
  idle<<<SHAPE>>>();
  (idle<<<1, 1>>>(), ++n);
  return idle<<<1, 1>>>();
}
