//===- Shards.cpp - The part of a plan that one machine takes -------------===//

#include "Frontend/Project/Shards.h"
#include "Support/FileNames.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace cudalint {

void keepShard(Plan &Whole, Shard Part) {
  StringSet<> Fragments;
  for (const Unit &Each : Whole.Units)
    if (Each.MayBeFragment)
      Fragments.insert(Each.File);
  auto LeaderOf = [&](std::string File) {
    // Files may include each other.
    for (StringSet<> Seen;
         Fragments.contains(File) && Seen.insert(File).second;)
      if (auto Found = Whole.Includers.find(realPath(File));
          Found != Whole.Includers.end())
        File = Found->second;
    return File;
  };
  std::map<std::string, unsigned> Places;
  for (const Unit &Each : Whole.Units)
    Places[LeaderOf(Each.File)];
  unsigned Next = 0;
  for (unsigned &Place : make_second_range(Places))
    Place = Next++ % Part.Count + 1;
  erase_if(Whole.Units, [&](const Unit &Each) {
    return Places[LeaderOf(Each.File)] != Part.Index;
  });
  erase_if(Whole.HostUnits,
           [&](const Unit &) { return Next++ % Part.Count + 1 != Part.Index; });
  if (Part.Index != 1)
    Whole.Failures.clear();
}

} // namespace cudalint
