//===- Devices.cpp - What a program learns when it asks its GPU -----------===//

#include "Cuda/Devices.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudalint {

static int64_t capabilityOf(const Limits &Device) {
  int64_t Capability = 0;
  llvm::StringRef(Device.Name)
      .drop_until(llvm::isDigit)
      .getAsInteger(10, Capability);
  return Capability;
}

namespace {

/// Holds from its compute capability up to the next row's.
struct Generation {
  int64_t From, Multiprocessors, ThreadsPerMultiprocessor;
};

} // namespace

static constexpr Generation Generations[] = {
    {0, 16, 768},    {12, 30, 1024},   {20, 16, 1536},  {30, 15, 2048},
    {50, 24, 2048},  {60, 56, 2048},   {61, 30, 2048},  {70, 80, 2048},
    {75, 72, 1024},  {80, 108, 2048},  {86, 84, 1536},  {89, 142, 1536},
    {90, 132, 2048}, {100, 148, 2048}, {110, 20, 1536}, {120, 188, 1536}};

static const Generation &generationOf(const Limits &Device) {
  return llvm::partition_point(Generations, [&](const Generation &G) {
    return G.From <= capabilityOf(Device);
  })[-1];
}

int64_t mostMultiprocessors(const Limits &Device) {
  return generationOf(Device).Multiprocessors;
}

template <auto Extents, unsigned Axis> static int64_t extent(const Limits &D) {
  return (D.*Extents)[Axis];
}

static constexpr DeviceFact Facts[] = {
    {"major", 0, "cudaDevAttrComputeCapabilityMajor",
     [](const Limits &D) { return capabilityOf(D) / 10; }},
    {"minor", 0, "cudaDevAttrComputeCapabilityMinor",
     [](const Limits &D) { return capabilityOf(D) % 10; }},
    {"warpSize", 0, "cudaDevAttrWarpSize",
     [](const Limits &) { return WarpSize; }},
    {"maxThreadsPerBlock", 0, "cudaDevAttrMaxThreadsPerBlock",
     [](const Limits &D) { return D.Threads; }},
    {"maxThreadsDim", 0, "cudaDevAttrMaxBlockDimX", extent<&Limits::Block, 0>},
    {"maxThreadsDim", 1, "cudaDevAttrMaxBlockDimY", extent<&Limits::Block, 1>},
    {"maxThreadsDim", 2, "cudaDevAttrMaxBlockDimZ", extent<&Limits::Block, 2>},
    {"maxGridSize", 0, "cudaDevAttrMaxGridDimX", extent<&Limits::Grid, 0>},
    {"maxGridSize", 1, "cudaDevAttrMaxGridDimY", extent<&Limits::Grid, 1>},
    {"maxGridSize", 2, "cudaDevAttrMaxGridDimZ", extent<&Limits::Grid, 2>},
    {"maxThreadsPerMultiProcessor", 0, "cudaDevAttrMaxThreadsPerMultiProcessor",
     [](const Limits &D) { return generationOf(D).ThreadsPerMultiprocessor; }},
    {"sharedMemPerBlock", 0, "cudaDevAttrMaxSharedMemoryPerBlock",
     [](const Limits &D) { return D.SharedBytes; }},
    {"sharedMemPerBlockOptin", 0, "cudaDevAttrMaxSharedMemoryPerBlockOptin",
     [](const Limits &D) { return D.SharedBytesOptIn; }},
    // From sm_80 on, the system keeps a kilobyte for each block.
    {"sharedMemPerMultiprocessor", 0,
     "cudaDevAttrMaxSharedMemoryPerMultiprocessor",
     [](const Limits &D) {
       return D.SharedBytesOptIn + (capabilityOf(D) >= 80 ? 1024 : 0);
     }},
    {"clusterLaunch", 0, "cudaDevAttrClusterLaunch",
     [](const Limits &D) { return int64_t(D.ClusterBlocks > 0); }},
};

llvm::ArrayRef<DeviceFact> deviceFacts() { return Facts; }

std::vector<Limits> devicesFor(llvm::ArrayRef<Limits> Targets) {
  std::vector<Limits> Devices;
  for (const Limits &Target : Targets)
    if (!Target.Name.empty())
      Devices.push_back(Target);
  if (Devices.empty())
    for (const char *Name :
         {"sm_80", "sm_75", "sm_86", "sm_90", "sm_100", "sm_120"})
      Devices.push_back(*limitsFor(Name));
  return Devices;
}

} // namespace cudalint
