//===- Project.h - A folder of files for the reports' tests ---------------===//

#ifndef CUDALINT_REPORT_PROJECT_H
#define CUDALINT_REPORT_PROJECT_H

#include "Report/Merge.h"
#include "Support/Paths.h"
#include "Support/SourceText.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <gtest/gtest.h>

namespace cudalint {

class Project : public testing::Test {
protected:
  void SetUp() override {
    llvm::SmallString<128> Folder;
    ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("report-test", Folder));
    Root = realPath(Folder);
  }
  void TearDown() override {
    EXPECT_FALSE(llvm::sys::fs::remove_directories(Root));
  }

  std::string path(llvm::StringRef Name) const {
    return absolutePath(Name, Root);
  }

  std::string write(llvm::StringRef Name, llvm::StringRef Bytes) const {
    std::error_code Failure = llvm::sys::fs::create_directories(
        llvm::sys::path::parent_path(path(Name)));
    llvm::raw_fd_ostream(path(Name), Failure) << Bytes;
    EXPECT_FALSE(Failure);
    return path(Name);
  }

  std::string read(llvm::StringRef Name) const {
    auto Buffer = llvm::MemoryBuffer::getFile(path(Name));
    return Buffer ? (*Buffer)->getBuffer().str() : "(no such file)";
  }

  /// A remark at the first Needle in the file.
  Remark at(llvm::StringRef Name, llvm::StringRef Needle,
            llvm::StringRef Text = "bad") const {
    SourceText Source = llvm::cantFail(SourceText::read(path(Name)));
    EXPECT_TRUE(Source.text().contains(Needle)) << Needle.str();
    unsigned Offset = Source.text().find(Needle);
    Position Where = Source.position(Offset);
    return {{path(Name), Where.Line, Where.Column}, Offset, Text.str()};
  }

  Finding finding(llvm::StringRef Name, llvm::StringRef Needle,
                  llvm::StringRef Text = "bad") const {
    return {
        "cuda-x", Finding::Severity::Warning, at(Name, Needle, Text), {}, {}};
  }

  /// A finding whose fix puts New for the first Old.
  Finding replacing(llvm::StringRef Name, llvm::StringRef Old,
                    llvm::StringRef New) const {
    Finding F = finding(Name, Old);
    F.Fix = {{path(Name), F.Message.Offset, unsigned(Old.size()), New.str()}};
    return F;
  }

  Finding inserting(llvm::StringRef Name, llvm::StringRef Before,
                    llvm::StringRef New) const {
    Finding F = replacing(Name, Before, New);
    F.Fix.front().Length = 0;
    return F;
  }

  UnitResult unit(std::vector<Finding> Findings,
                  llvm::StringRef Name = "a.cu") const {
    return {path(Name), "", std::move(Findings), {}};
  }
  Report report(std::vector<Finding> Findings) const {
    return mergeUnits(unit(std::move(Findings)));
  }

  /// What a format writes.
  template <typename Format, typename Data>
  std::string render(Format Write, const Data &What) const {
    std::string Text;
    llvm::raw_string_ostream OS(Text);
    Write(OS, What, Root);
    return Text;
  }

  std::string Root;
};

template <typename T> std::string errorOf(llvm::Expected<T> Result) {
  return llvm::toString(Result.takeError());
}

#define EXPECT_HAS(Text, Part)                                                 \
  EXPECT_PRED_FORMAT2(testing::IsSubstring, Part, Text)
#define EXPECT_LACKS(Text, Part)                                               \
  EXPECT_PRED_FORMAT2(testing::IsNotSubstring, Part, Text)

} // namespace cudalint

#endif // CUDALINT_REPORT_PROJECT_H
