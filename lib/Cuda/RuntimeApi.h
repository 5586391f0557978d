//===- RuntimeApi.h - What each function of the CUDA runtime does ---------===//

#ifndef CUDALINT_CUDA_RUNTIMEAPI_H
#define CUDALINT_CUDA_RUNTIMEAPI_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>

namespace cudalint {

/// Who gave out a block of memory, and so who must take it back.
enum class Allocator {
  None,
  Malloc,
  New,
  Device,
  Managed,
  Pinned,
  /// A container, which releases its memory itself.
  Container,
};

enum class Effect {
  Allocate,
  Allocate3D,
  Release,
  Register,
  Unregister,
  DevicePointer,
  Copy,
  Copy3D,
  Fill,
  SymbolAddress,
  SymbolSize,
  Launch,
  LaunchWithConfig,
  GetLastError,
  PeekLastError,
  Synchronize,
  CreateStream,
  CreateEvent,
  RecordEvent,
  WaitForEvent,
  /// Orders work in a way that is not followed, as graphs do.
  Reorder,
  BeginCapture,
  EndCapture,
  CreateGraph,
  /// Gives a graph that does what another does.
  CloneGraph,
  LaunchGraph,
  AddKernelNode,
  AddCopyNode,
  AddFillNode,
  AddGraphNode,
  AddEmptyNode,
  AddEdges,
  /// Looks a kernel up by its name.
  FindKernel,
  /// The driver's launch, whose extents are six numbers.
  LaunchByDriver,
  SetDevice,
  GetDevice,
  /// Gives a memory pool, of the kind that the arguments describe.
  FindPool,
  GetKernel,
  SetKernelAttribute,
  GetKernelAttributes,
  DeviceProperties,
  DeviceAttribute,
  SuggestBlock,
  CountBlocks,
};

/// What an argument means. The letters spell the rows of the table.
enum class Role : char {
  Result = 'R',
  PitchResult = 'W',
  GridResult = 'G',
  Destination = 'd',
  Source = 's',
  DestinationSymbol = 'D',
  SourceSymbol = 'S',
  SymbolOffset = 'o',
  Bytes = 'n',
  Rows = 'h',
  DestinationPitch = 'p',
  SourcePitch = 'P',
  Direction = 'k',
  Stream = 'q',
  Event = 'e',
  Flags = 'f',
  Kernel = 'K',
  Grid = 'g',
  Block = 'b',
  SharedBytes = 'm',
  Arguments = 'a',
  /// A structure that holds the real arguments.
  Parameters = 'c',
  Attribute = 't',
  Value = 'v',
  Device = 'i',
  Pool = 'l',
  Location = 'L',
  Graph = 'H',
  /// A graph that is copied.
  Original = 'O',
  /// An array of nodes, and the array of those that come after them.
  Nodes = 'N',
  LaterNodes = 'M',
  NodeCount = '#',
  KernelName = 'x',
};

struct RuntimeFunction {
  llvm::StringLiteral Name;
  Effect Does;
  /// One Role for each argument; '-' for one that does not matter.
  llvm::StringLiteral Roles;
  Allocator Memory = Allocator::None;

  std::optional<unsigned> indexOf(Role R) const;
  bool has(Role R) const { return indexOf(R).has_value(); }
};

/// The name under the suffixes that the headers' macros add, such as "_ptsz".
llvm::StringRef plainRuntimeName(llvm::StringRef Name);

const RuntimeFunction *findRuntimeFunction(llvm::StringRef Name);

/// Whether the function allocates, copies, waits or changes an attribute.
bool statusMatters(llvm::StringRef Name);
/// Whether a function without a row is known not to wait for the device.
bool neverWaits(llvm::StringRef Name);

/// The values of cudaMemcpyKind.
enum class CopyDirection {
  HostToHost,
  HostToDevice,
  DeviceToHost,
  DeviceToDevice
};
llvm::StringRef nameOf(CopyDirection Direction);

/// The direction that a copy of the driver has by its name.
std::optional<CopyDirection> directionIn(llvm::StringRef Name);

/// The enumerators that the analysis needs, from driver_types.h.
constexpr int StreamNonBlocking = 1, StreamLegacy = 1, StreamPerThread = 2,
              CaptureModeRelaxed = 2, AttributeMaxDynamicSharedMemorySize = 8,
              AllocationTypeManaged = 2, LocationTypeDevice = 1,
              AttributeNonPortableClusterSizeAllowed = 14,
              LaunchAttributeClusterDimension = 4;

} // namespace cudalint

#endif // CUDALINT_CUDA_RUNTIMEAPI_H
