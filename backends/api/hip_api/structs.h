// The structures that both back ends fill in themselves. Include it after the enumerations.
#pragma once

#include <stddef.h>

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
