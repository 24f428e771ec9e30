// Calls whose shape differs in HIP.
// RUN: %check_changes
// RUN: %no_warnings
#include <hip/hip_runtime.h>

template <class T, int N> __global__ void kernel(T*) {}
template <class T, int N> __device__ T table[N];
__constant__ int gain;
__device__ unsigned least(int a, unsigned b) { return umin(a, b + 1); }
// CHECK: +: __device__ unsigned least(int a, unsigned b) { return min(static_cast<unsigned>(a), static_cast<unsigned>(b + 1)); }

void runtime(void** p, const int* in, hipEvent_t* e, hipFuncAttributes* a, int n) {
  cudaMemcpyToSymbolAsync(gain, in, 4);
  // CHECK: +: hipMemcpyToSymbolAsync(HIP_SYMBOL(gain), in, 4, 0, hipMemcpyHostToDevice);
  cudaGetSymbolAddress(p, table<int, 4>);
  // CHECK: +: hipGetSymbolAddress(p, HIP_SYMBOL((table<int, 4>)));
  cudaFuncGetAttributes(a, /* which */ kernel<int, 2>);
  // CHECK: +: hipFuncGetAttributes(a, /* which */ reinterpret_cast<const void*>(kernel<int, 2>));
  cudaLaunchKernel((void*)kernel<int, 2>, dim3(1), dim3(1), p, 0, nullptr);
  // CHECK: +: hipLaunchKernel((void*)kernel<int, 2>, dim3(1), dim3(1), p, 0, nullptr);
  cudaMallocHost(p, n < 4 ? 4 : n);
  // CHECK: +: hipHostMalloc(p, n < 4 ? 4 : n, hipHostMallocDefault);
  cudaMallocHost(p, 4, cudaHostAllocMapped);
  // CHECK: +: hipHostMalloc(p, 4, hipHostMallocMapped);
  cudaEventCreate(e, cudaEventDisableTiming);
  // CHECK: +: hipEventCreateWithFlags(e, hipEventDisableTiming);
  int* mapped;
  cudaHostGetDevicePointer(&mapped, *p, 0);
  // CHECK: +: hipHostGetDevicePointer((void**)(&mapped), *p, 0);
  struct cudaGraphicsResource* resource;
  // CHECK: +: hipGraphicsResource* resource;
}

void driver(hipCtx_t* context, hipDeviceptr_t to, const int* fixed, int* loose) {
  CUctxCreateParams options = {};
  cuCtxCreate(context, &options, 0, 0);
  // CHECK: +: hipCtxCreate(context, 0, 0);
  cuCtxCreate(context, nullptr, 0, 1);
  // CHECK: +: hipCtxCreate(context, 0, 1);
  cuMemcpyHtoD(to, fixed, 4);
  // CHECK: +: hipMemcpyHtoD(to, (void*)fixed, 4);
  cuMemcpyHtoD(to, loose, 4);
  // CHECK: +: hipMemcpyHtoD(to, loose, 4);
}
