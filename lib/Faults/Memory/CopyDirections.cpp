//===- CopyDirections.cpp - Copies whose kind contradicts their pointers --===//

#include "Faults/Memory/CopyDirections.h"
#include "Faults/Core/HostPaths.h"
#include "Faults/Core/MemoryUses.h"
#include "Faults/Judge/Judge.h"

namespace cudalint {

static CopyDirection directionOf(bool FromDevice, bool ToDevice) {
  return CopyDirection(2 * FromDevice + ToDevice);
}

static bool saysDevice(CopyDirection Kind, bool Destination) {
  return unsigned(Kind) & (Destination ? 1 : 2);
}

/// Whether Memory must be named as the device's; nothing if it may be either.
static std::optional<bool> isOnDevice(const Region *Memory) {
  if (Memory && (isDeviceOnly(Memory->In) ||
                 (isPageable(Memory->In) && !Memory->Registered)))
    return isDeviceOnly(Memory->In);
  return std::nullopt;
}

bool DirectionFault::isReversed() const {
  return Given && Fitting && (unsigned(*Given) ^ unsigned(*Fitting)) == 3 &&
         saysDevice(*Given, true) != saysDevice(*Given, false);
}

static std::optional<CopyDirection> fittingDirection(Queries &Ask,
                                                     const Copy &C) {
  if (!C.From.Pointer)
    return std::nullopt;
  std::array<bool, 2> OnDevice{};
  for (const bool Destination : {false, true}) {
    const Region *Memory =
        Ask.Record.regionOf((Destination ? C.To : C.From).Pointer, C.When);
    if (!Memory ||
        !(isPageable(Memory->In) || isDeviceOnly(Memory->In) ||
          Memory->In == Space::Pinned || Memory->In == Space::Managed))
      return std::nullopt;
    OnDevice[Destination] =
        isDeviceOnly(Memory->In) || Memory->In == Space::Managed;
  }
  return directionOf(OnDevice[0], OnDevice[1]);
}

/// The fault of one side, if the copy has the kind Given when Condition holds.
static std::optional<DirectionFault>
judgeSide(Queries &Ask, const Copy &C, bool Destination,
          std::optional<CopyDirection> Given, Term Condition) {
  const Copy::Side &Side = Destination ? C.To : C.From;
  if (!Side.Pointer)
    return std::nullopt;
  const bool Expected = !Given || saysDevice(*Given, Destination);
  const Region *Wrong = nullptr;
  Term When = Ask.Terms.boolean(false);
  bool MayBeRight = !Condition->isTrue();
  for (const Target &To : Ask.Record.targets(Side.Pointer, C.When)) {
    if (isOnDevice(To.Memory) == !Expected) {
      Wrong = To.Memory;
      When = Ask.Terms.either(When, To.When);
    } else {
      MayBeRight |= To.Memory->In != Space::Null;
    }
  }
  if (!Wrong)
    return std::nullopt;
  // The kind and the pointer may be picked by tests that agree unseen.
  const Path Picks = narrowed(Ask.Record, nullptr,
                              When->isTrue() ? Condition : When),
             Copies = When->isTrue() ? C.When
                                     : narrowed(Ask.Record, C.When, Condition);
  if (!canMeet(Ask, Picks, Copies))
    return std::nullopt;
  return DirectionFault{decideOnPaths(Ask, MayBeRight ? Picks : Copies, Copies),
                        &Side, Wrong, Given, fittingDirection(Ask, C)};
}

/// Wherever a buffer from outside lies, it is not on both sides:
///   cudaMemcpy(job->data, job->data + n, n, cudaMemcpyHostToDevice);
static std::optional<DirectionFault> findOneBuffer(Queries &Ask, const Copy &C,
                                                   CopyDirection Given) {
  const Region *Memory = C.From.Pointer && C.To.Pointer
                             ? Ask.Record.regionOf(C.From.Pointer, C.When)
                             : nullptr;
  if (!Memory || Memory->In != Space::Unknown ||
      saysDevice(Given, true) == saysDevice(Given, false) ||
      Memory != Ask.Record.regionOf(C.To.Pointer, C.When) ||
      !canMeet(Ask, nullptr, C.When))
    return std::nullopt;
  return DirectionFault{decideOnPaths(Ask, C.When, C.When),
                        &C.From,
                        Memory,
                        Given,
                        std::nullopt,
                        /*IsOneBuffer=*/true};
}

std::optional<DirectionFault> findDirectionFault(Queries &Ask, const Copy &C) {
  if (C.Bytes->isConstant(0))
    return std::nullopt;
  for (Term Pointer : {C.To.Pointer, C.From.Pointer})
    if (const Region *Memory =
            Pointer ? Ask.Record.regionOf(Pointer, C.When) : nullptr;
        Memory && Memory->In == Space::Shadow)
      return std::nullopt;
  llvm::SmallVector<std::pair<std::optional<CopyDirection>, Term>> Kinds;
  if (!C.Direction && !C.Function->has(Role::Direction))
    Kinds.push_back({std::nullopt, Ask.Terms.boolean(true)});
  else if (C.Direction && !C.Direction->has(mark::PartlyOpaque) &&
           valueInputs(C.Direction).empty())
    for (unsigned Kind = 0; Kind <= unsigned(CopyDirection::DeviceToDevice);
         ++Kind)
      if (Term Is = Ask.Terms.is(C.Direction, Kind); !Is->isFalse())
        Kinds.push_back({CopyDirection(Kind), Is});
  for (const auto &[Given, Condition] : Kinds)
    for (const bool Destination : {true, false})
      if (std::optional<DirectionFault> Fault =
              judgeSide(Ask, C, Destination, Given, Condition))
        return Fault;
  return Kinds.size() == 1 && Kinds.front().first
             ? findOneBuffer(Ask, C, *Kinds.front().first)
             : std::nullopt;
}

std::optional<CopyDirection>
intendedDirection(Queries &Ask, const EntryPoint &Entry, const Copy &C) {
  const Region *Buffer = nullptr;
  for (Term Pointer : {C.To.Pointer, C.From.Pointer})
    if (const Region *Memory = Ask.Record.regionOf(Pointer, C.When);
        Memory && Memory->From == Allocator::Device)
      Buffer = Memory;
  if (!Buffer)
    return std::nullopt;
  auto &Uses = Ask.shared<MemoryUses>();
  bool Touched = false, Computed = false, NeededLater = false;
  for (unsigned Order = 0; Order < Entry.Events.size(); ++Order) {
    const auto *L = Entry.at<Launch>(Order);
    const bool InKernel = L && Uses.argumentInto(*L, *Buffer);
    if (Order > C.Order) {
      NeededLater |= InKernel;
    } else if (Order < C.Order) {
      Computed |= InKernel;
      Touched |= InKernel || Entry.at<UnseenCall>(Order) ||
                 llvm::any_of(Uses.of(Entry, Order), [&](const MemoryUse &Use) {
                   return Use.Memory == Buffer;
                 });
    }
  }
  if (!Touched && NeededLater)
    return CopyDirection::HostToDevice;
  if (Computed && !NeededLater)
    return CopyDirection::DeviceToHost;
  return std::nullopt;
}

} // namespace cudalint
