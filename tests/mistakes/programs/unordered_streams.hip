// One stream produces, another consumes, and no event links them.
#include <hip/hip_runtime.h>

__global__ void produce(int* data) { data[threadIdx.x] = 1; }
__global__ void consume(int* data) { data[threadIdx.x] += 1; }

int main() {
  int* data = nullptr;
  hipStream_t first = nullptr;
  hipStream_t second = nullptr;
  hipEvent_t produced = nullptr;
  (void)hipMalloc(&data, 64 * sizeof(int));
  (void)hipStreamCreate(&first);
  (void)hipStreamCreate(&second);
  (void)hipEventCreate(&produced);
  produce<<<1, 64, 0, first>>>(data);
#ifdef FIXED
  (void)hipEventRecord(produced, first);
  (void)hipStreamWaitEvent(second, produced, 0);
#endif
  consume<<<1, 64, 0, second>>>(data);
  (void)hipFree(data);
  (void)hipEventDestroy(produced);
  (void)hipStreamDestroy(first);
  (void)hipStreamDestroy(second);
}
