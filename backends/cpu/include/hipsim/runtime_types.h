// The types of HIP's runtime API, with AMD's names and values.
#pragma once

#include <hip_api/flags.h>
#include <hipsim/dim3.h>
#include <stddef.h>

enum [[nodiscard]] hipError_t {
#define HIP_ERROR(name, value, cuda, text) name = (value),
#include <hip_api/errors.inc>
#undef HIP_ERROR
  hipErrorMemoryAllocation = hipErrorOutOfMemory,
  hipErrorInitializationError = hipErrorNotInitialized,
  hipErrorInvalidResourceHandle = hipErrorInvalidHandle,
};
typedef enum hipError_t hipError_t;

#define HIP_HANDLE(name, target, cuda) typedef struct target* name;
#include <hip_api/handles.inc>
#undef HIP_HANDLE

#define HIP_ENUM(name, cuda) enum name : int {
#define HIP_VALUE(name, value, cuda) name = (value),
// clang-format off
#define HIP_ENUM_END };
// clang-format on
#include <hip_api/enums.inc>
#undef HIP_ENUM
#undef HIP_VALUE
#undef HIP_ENUM_END

enum hipDeviceAttribute_t : int {
#define HIP_DEVICE_ATTRIBUTE(name, cuda, member) hipDeviceAttribute##name,
#include <hip_api/device_attributes.inc>
#undef HIP_DEVICE_ATTRIBUTE
  hipDeviceAttributeCooperativeMultiDeviceLaunch,
  hipDeviceAttributeImageSupport,
  hipDeviceAttributeWallClockRate,
};

typedef int hipDevice_t;
typedef void* hipDeviceptr_t;
typedef void (*hipHostFn_t)(void* data);
typedef void (*hipStreamCallback_t)(hipStream_t stream, hipError_t status, void* data);

#define hipStreamLegacy ((hipStream_t)1)
#define hipStreamPerThread ((hipStream_t)2)

#define HIP_LAUNCH_PARAM_BUFFER_POINTER ((void*)0x01)
#define HIP_LAUNCH_PARAM_BUFFER_SIZE ((void*)0x02)
#define HIP_LAUNCH_PARAM_END ((void*)0x03)

struct hipDeviceArch_t {
  unsigned hasGlobalInt32Atomics : 1;
  unsigned hasGlobalFloatAtomicExch : 1;
  unsigned hasSharedInt32Atomics : 1;
  unsigned hasSharedFloatAtomicExch : 1;
  unsigned hasFloatAtomicAdd : 1;
  unsigned hasGlobalInt64Atomics : 1;
  unsigned hasSharedInt64Atomics : 1;
  unsigned hasDoubles : 1;
  unsigned hasWarpVote : 1;
  unsigned hasWarpBallot : 1;
  unsigned hasWarpShuffle : 1;
  unsigned hasFunnelShift : 1;
  unsigned hasThreadFenceSystem : 1;
  unsigned hasSyncThreadsExt : 1;
  unsigned hasSurfaceFuncs : 1;
  unsigned has3dGrid : 1;
  unsigned hasDynamicParallelism : 1;
};

struct hipDeviceProp_t {
  char name[256];
  char gcnArchName[256];
  int major;
  int minor;
  hipDeviceArch_t arch;

  size_t totalGlobalMem;
  size_t totalConstMem;
  size_t sharedMemPerBlock;
  size_t sharedMemPerBlockOptin;
  size_t sharedMemPerMultiprocessor;
  size_t maxSharedMemoryPerMultiProcessor;
  size_t memPitch;
  size_t textureAlignment;
  size_t texturePitchAlignment;
  int l2CacheSize;
  int regsPerBlock;
  int regsPerMultiprocessor;

  int warpSize;
  int multiProcessorCount;
  int maxThreadsPerBlock;
  int maxThreadsPerMultiProcessor;
  int maxBlocksPerMultiProcessor;
  int maxThreadsDim[3];
  int maxGridSize[3];

  int clockRate;
  int clockInstructionRate;
  int memoryClockRate;
  int memoryBusWidth;
  int pciDomainID;
  int pciBusID;
  int pciDeviceID;

  int computeMode;
  int asyncEngineCount;
  int deviceOverlap;
  int concurrentKernels;
  int cooperativeLaunch;
  int cooperativeMultiDeviceLaunch;
  int streamPrioritiesSupported;
  int kernelExecTimeoutEnabled;
  int integrated;
  int isMultiGpuBoard;
  int isLargeBar;
  int asicRevision;
  int ECCEnabled;
  int tccDriver;

  int unifiedAddressing;
  int canMapHostMemory;
  int canUseHostPointerForRegisteredMem;
  int hostRegisterSupported;
  int managedMemory;
  int concurrentManagedAccess;
  int directManagedMemAccessFromHost;
  int pageableMemoryAccess;
  int pageableMemoryAccessUsesHostPageTables;
  int memoryPoolsSupported;
};

struct hipPointerAttribute_t {
  hipMemoryType type;
  int device;
  void* devicePointer;
  void* hostPointer;
  int isManaged;
  unsigned allocationFlags;
};

struct hipFuncAttributes {
  int binaryVersion;
  int cacheModeCA;
  size_t constSizeBytes;
  size_t localSizeBytes;
  int maxDynamicSharedSizeBytes;
  int maxThreadsPerBlock;
  int numRegs;
  int preferredShmemCarveout;
  int ptxVersion;
  size_t sharedSizeBytes;
};
