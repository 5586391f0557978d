//===- TextFile.cpp - Reads a file as people save it ----------------------===//

#include "Frontend/TextFile.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cudalint {

ErrorOr<std::unique_ptr<MemoryBuffer>> readSource(const Twine &Path) {
  sys::fs::file_status Status;
  if (std::error_code Failure = sys::fs::status(Path, Status))
    return Failure;
  // Reading a pipe or a device might never end.
  if (!sys::fs::is_regular_file(Status))
    return std::make_error_code(sys::fs::is_directory(Status)
                                    ? std::errc::is_a_directory
                                    : std::errc::not_supported);
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return File;
  ArrayRef<char> Bytes((*File)->getBufferStart(), (*File)->getBufferSize());
  if (!hasUTF16ByteOrderMark(Bytes))
    return File;
  std::string Text;
  if (!convertUTF16ToUTF8String(Bytes, Text))
    return std::make_error_code(std::errc::illegal_byte_sequence);
  return MemoryBuffer::getMemBufferCopy(Text, Path);
}

Expected<std::string> readText(StringRef Path) {
  auto File = readSource(Path);
  if (!File)
    return createStringError("cannot read '" + Path +
                             "': " + File.getError().message());
  StringRef Text = (*File)->getBuffer();
  Text.consume_front("\xEF\xBB\xBF");
  return Text.str();
}

} // namespace cudalint
