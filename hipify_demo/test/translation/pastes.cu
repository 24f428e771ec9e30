// RUN: %check_changes
// RUN: %check_warnings
#include <hip/hip_runtime.h>

#define OP(x) CUBLAS_OP_##x
// CHECK: +: #define OP(x) HIPBLAS_OP_##x
#define SCAL(T) cublas ## T ## scal
// CHECK: +: #define SCAL(T) hipblas ## T ## scal
int ops[] = {OP(N), OP(T), sizeof(&SCAL(S))};

#define MINE(x) cudaHelper##x
int MINE(One);

// WARN: [[@LINE+1]]:16: warning: names pasted from 'cuda' are not all known
#define GPU(x) cuda##x
// WARN: [[@LINE+1]]:9: warning: 'GPU' pastes 'cudaFree' here, which must become 'hipFree'
int a = GPU(Free)(0);
// WARN: [[@LINE+1]]:9: warning: 'GPU' pastes 'cudaFreeHost' here, which must become 'hipHostFree'
int b = GPU(FreeHost)(0);

#define JOIN(a, b) a##b
// WARN: [[@LINE+1]]:9: warning: 'JOIN' pastes 'cudaSuccess' here
int c = JOIN(cuda, Success);

#define POINTER(f) void* to_##f = (void*)f
// WARN: [[@LINE+1]]:9: warning: 'cuInit' is pasted into another name, so it stays
POINTER(cuInit);
