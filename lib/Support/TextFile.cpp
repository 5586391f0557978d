//===- TextFile.cpp - Reads a file as people save it ----------------------===//

#include "Support/TextFile.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;

namespace cudalint {

ErrorOr<std::unique_ptr<MemoryBuffer>>
decodeText(std::unique_ptr<MemoryBuffer> File) {
  const ArrayRef<char> Bytes(File->getBufferStart(), File->getBufferSize());
  if (hasUTF16ByteOrderMark(Bytes)) {
    std::string Text;
    if (!convertUTF16ToUTF8String(Bytes, Text))
      return std::make_error_code(std::errc::illegal_byte_sequence);
    File = MemoryBuffer::getMemBufferCopy(Text, File->getBufferIdentifier());
  }
  // So begin UTF-32, and UTF-16 without its mark.
  if (File->getBuffer().take_front(2).contains('\0'))
    return std::make_error_code(std::errc::illegal_byte_sequence);
  return File;
}

StringRef withoutByteOrderMark(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  return Text;
}

ErrorOr<std::unique_ptr<MemoryBuffer>> readSource(const Twine &Path) {
  const ErrorOr<vfs::Status> Status = vfs::getRealFileSystem()->status(Path);
  if (!Status)
    return Status.getError();
  return readSource(*Status);
}

ErrorOr<std::unique_ptr<MemoryBuffer>> readSource(const vfs::Status &Status) {
  const StringRef Path = Status.getName();
  // Reading a pipe or a device might never end.
  if (!Status.isRegularFile())
    return std::make_error_code(Status.isDirectory()
                                    ? std::errc::is_a_directory
                                    : std::errc::not_supported);
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return File;
  return decodeText(std::move(*File));
}

Expected<std::string> readText(StringRef Path) {
  auto File = readSource(Path);
  if (!File)
    return createStringError("cannot read '" + Path +
                             "': " + File.getError().message());
  return withoutByteOrderMark((*File)->getBuffer()).str();
}

} // namespace cudalint
