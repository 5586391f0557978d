//===- RemovedApi.cpp - What CUDA 11, 12 and 13 took away -----------------===//

#include "Cuda/RemovedApi.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/GlobPattern.h"

using namespace llvm;

namespace cudalint {

static constexpr RemovedApi Apis[] = {
#define NAME(...) {RemovedApi::Name, __VA_ARGS__},
#define HEADER(...) {RemovedApi::Header, __VA_ARGS__},
#define OVERLOAD(...) {RemovedApi::Overload, __VA_ARGS__},
#define RENAMED(...) {RemovedApi::Renamed, __VA_ARGS__},
#define REPLACED(...) {RemovedApi::Replaced, __VA_ARGS__},
#define GAINED(Names, Version, Type, Index, Advice)                            \
  {RemovedApi::Gained, Names, Version, Advice, Type, Index},
#define NULLABLE(Names, Version, ...)                                          \
  {RemovedApi::Nullable, Names, Version, "", __VA_ARGS__},
#define LOST(Names, Version, Parameter)                                        \
  {RemovedApi::Lost, Names, Version, "", Parameter},
#define WARP(Name, NewName) {RemovedApi::Warp, Name, 0, NewName},
#include "Cuda/RemovedApi.def"
};

std::string RemovedApi::adviceFor(StringRef Spelling) const {
  switch (Is) {
  case Name:
  case Header:
  case Overload: {
    std::string Advice = Instead.str();
    // Such advice is one name in quotes.
    if (const size_t At = Advice.find('?'); At != std::string::npos)
      Advice[At] = Spelling[At - 1];
    return "use " + Advice;
  }
  case Renamed:
  case Replaced:
    return formatv("use '{0}'", Instead);
  case Gained:
    return Instead.str();
  case Nullable:
    return formatv("pass a '{0}' pointer, which may be null, as argument {1}",
                   Parameter, Index + 1);
  case Lost:
    return formatv("leave out the argument for '{0}'", Parameter);
  case Warp:
    return formatv("use '{0}', with the mask of the lanes that take part",
                   Instead);
  }
  llvm_unreachable("unknown kind of removed API");
}

const RemovedApi *removedApi(StringRef Spelling) {
  static const auto Globs = to_vector<0>(map_range(Apis, [](const auto &Row) {
    constexpr size_t MostAlternatives = 32;
    return cantFail(GlobPattern::create(Row.Pattern, MostAlternatives));
  }));
  for (auto [Row, Glob] : zip(Apis, Globs))
    if (Glob.match(Spelling))
      return &Row;
  return nullptr;
}

} // namespace cudalint
