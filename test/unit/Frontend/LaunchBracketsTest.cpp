//===- LaunchBracketsTest.cpp - Tests of joining "<< <" -------------------===//

#include "Frontend/Dialect/LaunchBrackets.h"
#include "gtest/gtest.h"

using namespace cudalint;

TEST(LaunchBrackets, JoinsAndKeepsOffsets) {
  EXPECT_EQ(joinLaunchBrackets("k << <a, b >> > (c);"), "k <<< a, b >>>  (c);");
  EXPECT_EQ(joinLaunchBrackets("k<<<a, b> >>(c);"), "k<<<a, b>>> (c);");
  EXPECT_EQ(joinLaunchBrackets("k<<\r\n<a>>>();"), "k<<<\r\na>>>();");
}

TEST(LaunchBrackets, TellsShiftsAndTemplatesFromTheEnd) {
  EXPECT_EQ(joinLaunchBrackets("k<< <n >> 1, v<int> >> >();"),
            "k<<< n >> 1, v<int> >>> ();");
  EXPECT_EQ(joinLaunchBrackets("k<<<f(a<b<c<d> > >()), 1>> >();"),
            "k<<<f(a<b<c<d> > >()), 1>>> ();");
}

TEST(LaunchBrackets, LeavesOtherTextAlone) {
  for (const char *Text :
       {"k<<<1, 1>>>(); a<b<c<d> > >();", "operator<< <T>(a<b<c<d> > >)",
        "\"<< <\" // << <", "R\"(\n<< <)\"", "<<"})
    EXPECT_EQ(joinLaunchBrackets(Text), std::nullopt) << Text;
}
