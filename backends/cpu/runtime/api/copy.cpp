// The many spellings of a copy and a set.
#include "runtime/api/transfer.h"

using namespace hipsim;

namespace {

hipError_t serve_copy(const Entry& entry, Endpoint to, Endpoint from, Extent extent,
                      hipMemcpyKind kind, Asynchronously stream = {}) {
  return serve(entry, [&](Call& call) { copy(call, to, from, extent, kind, stream); });
}

hipError_t serve_peer_copy(const Entry& entry, void* to, int to_device, const void* from,
                           int from_device, size_t bytes, Asynchronously stream = {}) {
  return serve(entry, [&](Call& call) {
    copy(call, {to, 0, call.valid_device(to_device)}, {from, 0, call.valid_device(from_device)},
         {bytes}, hipMemcpyDeviceToDevice, stream);
  });
}

hipError_t serve_set(const Entry& entry, Endpoint to, int value, Extent extent,
                     Asynchronously stream = {}) {
  return serve(entry,
               [&](Call& call) { set(call, to, static_cast<uint32_t>(value), 1, extent, stream); });
}

template <class Value>
hipError_t serve_fill(const Entry& entry, void* to, Value value, size_t count,
                      Asynchronously stream = {}) {
  const size_t bytes = count <= SIZE_MAX / sizeof value ? count * sizeof value : SIZE_MAX;
  return serve(entry, [&](Call& call) {
    set(call, {to}, static_cast<uint32_t>(value), sizeof value, {bytes}, stream);
  });
}

}  // namespace

hipError_t hipMemcpy(void* to, const void* from, size_t bytes, hipMemcpyKind kind) {
  return serve_copy(HIPSIM_THIS_CALL, {to}, {from}, {bytes}, kind);
}

hipError_t hipMemcpyAsync(void* to, const void* from, size_t bytes, hipMemcpyKind kind,
                          hipStream_t stream) {
  return serve_copy(HIPSIM_THIS_CALL, {to}, {from}, {bytes}, kind, stream);
}

hipError_t hipMemcpyWithStream(void* to, const void* from, size_t bytes, hipMemcpyKind kind,
                               hipStream_t stream) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    copy(call, {to}, {from}, {bytes}, kind, stream);
    call.state.queues.synchronize(*call.stream(stream));
  });
}

hipError_t hipMemcpyHtoD(hipDeviceptr_t to, const void* from, size_t bytes) {
  return serve_copy(HIPSIM_THIS_CALL, {to}, {from}, {bytes}, hipMemcpyHostToDevice);
}

hipError_t hipMemcpyDtoH(void* to, hipDeviceptr_t from, size_t bytes) {
  return serve_copy(HIPSIM_THIS_CALL, {to}, {from}, {bytes}, hipMemcpyDeviceToHost);
}

hipError_t hipMemcpyDtoD(hipDeviceptr_t to, hipDeviceptr_t from, size_t bytes) {
  return serve_copy(HIPSIM_THIS_CALL, {to}, {from}, {bytes}, hipMemcpyDeviceToDevice);
}

hipError_t hipMemcpyHtoDAsync(hipDeviceptr_t to, const void* from, size_t bytes,
                              hipStream_t stream) {
  return serve_copy(HIPSIM_THIS_CALL, {to}, {from}, {bytes}, hipMemcpyHostToDevice, stream);
}

hipError_t hipMemcpyDtoHAsync(void* to, hipDeviceptr_t from, size_t bytes, hipStream_t stream) {
  return serve_copy(HIPSIM_THIS_CALL, {to}, {from}, {bytes}, hipMemcpyDeviceToHost, stream);
}

hipError_t hipMemcpyDtoDAsync(hipDeviceptr_t to, hipDeviceptr_t from, size_t bytes,
                              hipStream_t stream) {
  return serve_copy(HIPSIM_THIS_CALL, {to}, {from}, {bytes}, hipMemcpyDeviceToDevice, stream);
}

hipError_t hipMemcpyPeer(void* to, int to_device, const void* from, int from_device, size_t bytes) {
  return serve_peer_copy(HIPSIM_THIS_CALL, to, to_device, from, from_device, bytes);
}

hipError_t hipMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device,
                              size_t bytes, hipStream_t stream) {
  return serve_peer_copy(HIPSIM_THIS_CALL, to, to_device, from, from_device, bytes, stream);
}

hipError_t hipMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                       size_t height, hipMemcpyKind kind) {
  return serve_copy(HIPSIM_THIS_CALL, {to, to_pitch}, {from, from_pitch}, {width, height}, kind);
}

hipError_t hipMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                            size_t width, size_t height, hipMemcpyKind kind, hipStream_t stream) {
  return serve_copy(HIPSIM_THIS_CALL, {to, to_pitch}, {from, from_pitch}, {width, height}, kind,
                    stream);
}

hipError_t hipMemset(void* to, int value, size_t bytes) {
  return serve_set(HIPSIM_THIS_CALL, {to}, value, {bytes});
}

hipError_t hipMemsetAsync(void* to, int value, size_t bytes, hipStream_t stream) {
  return serve_set(HIPSIM_THIS_CALL, {to}, value, {bytes}, stream);
}

hipError_t hipMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
  return serve_set(HIPSIM_THIS_CALL, {to, pitch}, value, {width, height});
}

hipError_t hipMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height,
                            hipStream_t stream) {
  return serve_set(HIPSIM_THIS_CALL, {to, pitch}, value, {width, height}, stream);
}

hipError_t hipMemsetD8(hipDeviceptr_t to, unsigned char value, size_t count) {
  return serve_fill(HIPSIM_THIS_CALL, to, value, count);
}

hipError_t hipMemsetD16(hipDeviceptr_t to, unsigned short value, size_t count) {
  return serve_fill(HIPSIM_THIS_CALL, to, value, count);
}

hipError_t hipMemsetD32(hipDeviceptr_t to, int value, size_t count) {
  return serve_fill(HIPSIM_THIS_CALL, to, value, count);
}

hipError_t hipMemsetD32Async(hipDeviceptr_t to, int value, size_t count, hipStream_t stream) {
  return serve_fill(HIPSIM_THIS_CALL, to, value, count, stream);
}
