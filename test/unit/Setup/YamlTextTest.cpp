//===- YamlTextTest.cpp - Additions to each form of YAML ------------------===//

#include "Setup/YamlText.h"
#include "gtest/gtest.h"

using namespace cudalint;
using namespace llvm;

template <typename Edit>
static std::string edited(std::string Text, Edit Change) {
  Expected<YamlText> File = YamlText::parse(std::move(Text), "file");
  if (!File)
    return toString(File.takeError());
  if (Error Failure = Change(*File))
    return toString(std::move(Failure));
  return File->text().str();
}

static std::string withWords(std::string Text) {
  return edited(std::move(Text), [](YamlText &File) {
    return File.appendWords("K", {"x", "y"});
  });
}

static std::string withItem(std::string Text) {
  return edited(std::move(Text), [](YamlText &File) {
    return File.addItem("K", YamlNode::Kind::Sequence,
                        {"- p: 1\n  q: 2", "{p: 1, q: 2}"});
  });
}

TEST(YamlText, ExtendsScalars) {
  EXPECT_EQ(withWords("K: a # c\n"), "K: a,x,y # c\n");
  EXPECT_EQ(withWords("K: 'a,\n  b,'\n"), "K: 'a,\n  b,x,y'\n");
  EXPECT_EQ(withWords("\"K\": \"\"\n"), "\"K\": \"x,y\"\n");
  EXPECT_EQ(withWords("K: # c\nL: 1\n"), "K: 'x,y' # c\nL: 1\n");
  EXPECT_EQ(withWords("K: >\n  a\n\n# c\nL: 1\n"),
            "K: >\n  a\n  ,x,y\n\n# c\nL: 1\n");
  EXPECT_EQ(withWords("K: |-\n   a,"), "K: |-\n   a,\n   x,y\n");
}

TEST(YamlText, ExtendsSequences) {
  EXPECT_EQ(withWords("K:\n- a # c\nL: 1\n"),
            "K:\n- a # c\n- 'x'\n- 'y'\nL: 1\n");
  EXPECT_EQ(withWords("K: [a, 'b',]\n"), "K: [a, 'b', 'x', 'y',]\n");
  EXPECT_EQ(withWords("K: []\n"), "K: ['x', 'y']\n");
}

TEST(YamlText, AddsKeysToTheFirstDocument) {
  EXPECT_EQ(withWords(""), "K: 'x,y'\n");
  EXPECT_EQ(withWords("# c"), "# c\nK: 'x,y'\n");
  EXPECT_EQ(withWords("---\n...\n"), "---\nK: 'x,y'\n...\n");
  EXPECT_EQ(withWords("---\n  L: 1\n---\nM: 1\n"),
            "---\n  L: 1\n  K: 'x,y'\n---\nM: 1\n");
  EXPECT_EQ(withWords("# c\n{L: 1}\n"), "# c\n{K: 'x,y', L: 1}\n");
}

TEST(YamlText, AddsItemsInTheStyleThatIsThere) {
  EXPECT_EQ(withItem("K: &k # c\n    # d\n    - a\n"),
            "K: &k # c\n    - p: 1\n      q: 2\n    # d\n    - a\n");
  EXPECT_EQ(withItem("K:\n  [a]\n"), "K:\n  [{p: 1, q: 2}, a]\n");
  EXPECT_EQ(withItem("{}"), "{K: [{p: 1, q: 2}]}");
  EXPECT_EQ(withItem("L: 1\r\n"), "L: 1\r\nK:\r\n  - p: 1\r\n    q: 2\r\n");
}

TEST(YamlText, RefusesWhatItCannotExtend) {
  EXPECT_EQ(withItem("L: &l [a]\nK: *l\n"),
            "file: cannot add to 'K' in the form that it has");
  EXPECT_EQ(withItem("- a\n"), "file: expected keys with values");
  EXPECT_EQ(withItem("K: 'a\n").substr(0, 7), "file:1:");
}

TEST(YamlText, QuotesAnyText) {
  for (StringRef Text : {"a: #b", "it's", "\"\\\n", "é"}) {
    YamlText File = cantFail(YamlText::parse("K: " + yamlQuoted(Text), "file"));
    EXPECT_EQ(File["K"].Value, Text);
  }
}
