// The calls on arrays and texture objects, in the form of calls.inc.
// clang-format off
HIP_CALL(hipMallocArray, cudaMallocArray, (hipArray_t* array, const hipChannelFormatDesc* format, size_t width, size_t height = 0, unsigned flags = hipArrayDefault), (array, format, width, height, flags))
HIP_CALL(hipFreeArray, cudaFreeArray, (hipArray_t array), (array))
HIP_CALL(hipMemcpy2DToArray, cudaMemcpy2DToArray, (hipArray_t to, size_t x_bytes, size_t y, const void* from, size_t from_pitch, size_t width, size_t height, hipMemcpyKind kind), (to, x_bytes, y, from, from_pitch, width, height, kind))
HIP_CALL(hipMemcpy2DFromArray, cudaMemcpy2DFromArray, (void* to, size_t to_pitch, hipArray_const_t from, size_t x_bytes, size_t y, size_t width, size_t height, hipMemcpyKind kind), (to, to_pitch, from, x_bytes, y, width, height, kind))
HIP_CALL(hipCreateTextureObject, cudaCreateTextureObject, (hipTextureObject_t* texture, const hipResourceDesc* resource, const hipTextureDesc* sampling, const hipResourceViewDesc* view), (texture, resource, sampling, view))
HIP_CALL(hipDestroyTextureObject, cudaDestroyTextureObject, (hipTextureObject_t texture), (texture))
