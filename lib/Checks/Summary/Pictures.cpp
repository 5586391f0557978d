//===- Pictures.cpp - Keeps what is needed to draw a finding --------------===//

#include "Checks/Summary/Pictures.h"
#include "Checks/Summary/Footprint.h"
#include "Checks/Summary/LaunchTable.h"
#include "Checks/Wording/AccessWording.h"

using namespace clang;

namespace cudalint {

namespace {

struct Kept {
  explicit Kept(Queries &) {}

  struct Entry {
    StringRef Check;
    SourceLocation Where;
    Sighting Seen;
  };
  std::vector<Entry> Entries;
};

} // namespace

void keepForPicture(Analysis &Unit, StringRef Check, SourceLocation Where,
                    const AccessFault &F) {
  if (F.Setting)
    Unit.queries().shared<Kept>().Entries.push_back(
        {Check,
         Where,
         {F.In.Site, F.At, elementBytes(*F.At, Unit.AST), F.Witness,
          F.Witness.range(F.At->Offset).Lo,
          F.Shown == AccessFault::Evidence::BeyondNeeded
              ? endOfNeeded(Unit.queries(), F)
              : 0}});
}

void keepForPicture(Analysis &Unit, StringRef Check, SourceLocation Where,
                    const GridGap &Gap) {
  Unit.queries().shared<Kept>().Entries.push_back(
      {Check,
       Where,
       {Gap.Site, Gap.Like, elementBytes(*Gap.Like, Unit.AST), Gap.Witness,
        Gap.Offset, Gap.End}});
}

std::vector<Picture> drawFindings(Analysis &Unit) {
  std::vector<Picture> Pictures;
  for (const Kept::Entry &Finding : Unit.queries().shared<Kept>().Entries)
    if (std::optional<Picture> P = draw(Unit.queries(), Finding.Seen)) {
      P->Check = Finding.Check.str();
      P->Where = filePlaceOf(Finding.Where, Unit.AST);
      Pictures.push_back(std::move(*P));
    }
  return Pictures;
}

} // namespace cudalint
