//===- DeviceWork.h - What the libraries' models share --------------------===//

#ifndef CUDALINT_EXECUTION_MODELS_LIBRARIES_DEVICEWORK_H
#define CUDALINT_EXECUTION_MODELS_LIBRARIES_DEVICEWORK_H

#include "Execution/Models/Graphs.h"

namespace cudalint {

/// Collects the operands and the rules of one call, and then queues it.
class DeviceWork {
public:
  DeviceWork(Interpreter &I, const Call &C);

  LibraryCall Made;

  /// Use has 'r' if the bytes are read, and 'w' if they are written.
  LibraryCall::Operand &add(const Call::Argument &Given, llvm::StringRef Use,
                            Term Bytes);
  /// Takes the stream from a handle, and notes where that was made.
  void useHandle(Term Handle);
  /// Returns the status of success.
  Term queue();

private:
  Interpreter &I;
  const Call &C;
};

/// An integer argument, in 64 bits.
Term numberIn(Interpreter &I, const Call::Argument &A);
/// The size of what an argument points to; opaque if its type does not say.
Term elementBytesOf(Interpreter &I, const Call::Argument &A);
Term success(Interpreter &I, const Call &C);

/// Stores a new handle where Result points, and returns it. Sort is not 0.
Term createHandle(Interpreter &I, const Call &C, const Call::Argument &Result,
                  Term Sort);
/// A field of a handle's state; opaque if the handle was not made in view.
Term stateOfHandle(Interpreter &I, Term Handle, unsigned Field);
/// Runs `cublasSetStream` and its kin.
Term setStreamOfHandle(Interpreter &I, const Call &C);

} // namespace cudalint

#endif // CUDALINT_EXECUTION_MODELS_LIBRARIES_DEVICEWORK_H
