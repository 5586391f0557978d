# Writes the definition of embeddedFiles().
#
#   cmake -DFILES=a;b -DOUTPUT=Embedded.cpp -P Embed.cmake

set(rows "")
foreach(path IN LISTS FILES)
  get_filename_component(name "${path}" NAME)
  file(READ "${path}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND rows "      {\"${name}\", \"${bytes}\"},\n")
endforeach()

file(WRITE "${OUTPUT}" "#include \"Report/Embedded.h\"

llvm::ArrayRef<cudalint::EmbeddedFile> cudalint::embeddedFiles() {
  static constexpr EmbeddedFile Files[] = {
${rows}  };
  return Files;
}
")
