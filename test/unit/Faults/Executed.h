//===- Executed.h - The trace of a few lines of CUDA ----------------------===//

#ifndef CUDALINT_TEST_UNIT_FAULTS_EXECUTED_H
#define CUDALINT_TEST_UNIT_FAULTS_EXECUTED_H

#include "Execution/Execute.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Tooling/Tooling.h"
#include "gtest/gtest.h"

namespace cudalint {

struct Executed {
  explicit Executed(const std::string &Source)
      : Unit(clang::tooling::buildASTFromCodeWithArgs(
            Source, {"-xcuda", "--cuda-device-only", "-nocudainc", "-nocudalib",
                     "-w", "-Xclang", "-target-sdk-version=12.0",
                     "-resource-dir", RESOURCE_FOLDER,
                     std::string("-isystem") + SHARE_FOLDER + "/standin",
                     "--include=cuda_runtime.h"})),
        Code(Unit->getASTContext()) {
    EXPECT_FALSE(Unit->getDiagnostics().hasErrorOccurred());
    execute(Unit->getASTContext(), Code, Record);
  }

  std::vector<const Launch *> launches() const {
    return Record.Entries.front().all<Launch>();
  }

  std::unique_ptr<clang::ASTUnit> Unit;
  Program Code;
  Trace Record;
};

} // namespace cudalint

#endif // CUDALINT_TEST_UNIT_FAULTS_EXECUTED_H
