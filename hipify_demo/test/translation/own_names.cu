// The user's names stay, in the scope where they hold and no further.
// RUN: %check_changes
// RUN: %no_warnings
#include <hip/hip_runtime.h>
#include <map>
#include <vector>

struct Base { int cudaFree; virtual int cudaSetDevice(int d) { return d; } };
struct Pool : public Base {
  Pool();
  int early() { return cudaMemset + cudaFree; }
  int cudaMemset, *cudaMemcpy = nullptr;
  std::vector<std::map<int, int>> cudaEventRecord;
  int later(int);
};
Pool::Pool() : cudaMemset{1}, cudaEventRecord(3) { cudaFree = cudaMemset; }
int Pool::later(int d) {
  ::cudaSetDevice(d);
  // CHECK: +: ::hipSetDevice(d);
  return cudaSetDevice(d) + this->cudaFree;
}
int outside(Pool& p, void* v) { return p.cudaFree + (&p)->cudaMemset + cudaFree(v); }
// CHECK: +: int outside(Pool& p, void* v) { return p.cudaFree + (&p)->cudaMemset + hipFree(v); }

namespace mock { inline int cudaDeviceReset() { return 0; } enum Code { cudaErrorUnknown = 9 }; }
namespace mock { int reopened() { return cudaDeviceReset() + cudaErrorUnknown; } }
int qualified() { return mock::cudaDeviceReset(); }
int opened() { using namespace mock; return reopened() + mock::cudaErrorUnknown; }
int imported() { using mock::cudaDeviceReset; return cudaDeviceReset(); }
int real() { return cudaDeviceReset() == cudaErrorUnknown; }
// CHECK: +: int real() { return hipDeviceReset() == hipErrorUnknown; }

int locals(int cudaMalloc, const Pool& cudaHostAlloc, int (*cudaStreamQuery)(int)) {
  { int a = 1, cudaSuccess = 2; a += cudaSuccess; }
  for (Pool* cudaGetDevice = nullptr; cudaGetDevice;) cudaGetDevice = nullptr;
  auto [first, cudaEventQuery] = std::pair<int, int>(1, 2);
  auto twice = [cudaMemGetInfo = 2](int cudaStreamCreate) { return cudaMemGetInfo * cudaStreamCreate; };
  int cudaStatus = cudaStreamQuery(cudaMalloc + cudaHostAlloc.cudaFree + cudaEventQuery);
  return cudaGetDevice(&first) == cudaSuccess ? twice(cudaStatus) : 0;
  // CHECK: +: return hipGetDevice(&first) == hipSuccess ? twice(cudaStatus) : 0;
}

enum class Level { cudaMemcpyDefault, other };
Level level = Level::cudaMemcpyDefault;
auto kind = cudaMemcpyDefault;
// CHECK: +: auto kind = hipMemcpyDefault;

auto scoped = cudaError_t::cudaErrorNotReady;
// CHECK: +: auto scoped = hipError_t::hipErrorNotReady;

template <class cudaEvent_t, int cudaStreamDefault = 1>
cudaEvent_t make() { return cudaEvent_t(cudaStreamDefault); }
auto event(cudaEvent_t) -> cudaStream_t;
// CHECK: +: auto event(hipEvent_t) -> hipStream_t;

#define TWICE(cudaMallocPitch) ((cudaMallocPitch) * 2)
#define cudaMallocArray(p) own_allocator(p)
#undef cudaMallocArray
auto* array_maker = &cudaMallocArray;
// CHECK: +: auto* array_maker = &hipMallocArray;

// An overload with another number of parameters leaves CUDA's function in sight.
int cudaStreamSynchronize(cudaStream_t a, cudaStream_t b) {
  // CHECK: +: int cudaStreamSynchronize(hipStream_t a, hipStream_t b) {
  return a == b ? cudaStreamSynchronize(a) : cudaStreamSynchronize(b, b);
  // CHECK: +: return a == b ? hipStreamSynchronize(a) : cudaStreamSynchronize(b, b);
}

// These only look like declarations.
int expressions(int flags, int n) {
  if (flags & cudaHostAllocMapped) n = n * cudaEventDisableTiming;
  // CHECK: +: if (flags & hipHostMallocMapped) n = n * hipEventDisableTiming;
  int list[] = {n, cudaEventDefault, flags & cudaEventBlockingSync};
  // CHECK: +: int list[] = {n, hipEventDefault, flags & hipEventBlockingSync};
  std::map<int, cudaError_t> errors;
  // CHECK: +: std::map<int, hipError_t> errors;
  return expressions(flags & cudaStreamNonBlocking, list[0] < n ? 1 : n > cudaErrorNotReady);
  // CHECK: +: return expressions(flags & hipStreamNonBlocking, list[0] < n ? 1 : n > hipErrorNotReady);
}

namespace cub { struct Toy {}; }
cub::Toy toy;
