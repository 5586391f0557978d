# Run by CPack on the staged tree: moves what Debian wants in another place or form.

# The libraries are in the system's folder too, and only there does
# dpkg-shlibdeps see whose they are.
file(GLOB programs ${CPACK_TEMPORARY_DIRECTORY}/usr/bin/*)
foreach(program ${programs})
  file(RPATH_REMOVE FILE ${program})
endforeach()

set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)

# Debian keeps one copy of the Apache License, so only the exceptions stay.
set(doc ${share}/doc/cuda-lint)
file(READ ${doc}/LICENSE license)
file(REMOVE ${doc}/LICENSE)
string(REGEX MATCH "---- LLVM Exceptions.*" exceptions "${license}")
string(TIMESTAMP year "%Y" UTC)
file(WRITE ${doc}/copyright "Copyright (c) ${year} The cuda-lint authors

Licensed under the Apache License, Version 2.0, with the exceptions below.
On Debian, the license is in /usr/share/common-licenses/Apache-2.0.

${exceptions}")

string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${doc}/changelog.Debian
  "cuda-lint (${CPACK_PACKAGE_VERSION}-${CPACK_DEBIAN_PACKAGE_RELEASE}) unstable; urgency=medium

  * Package version ${CPACK_PACKAGE_VERSION}.

 -- ${CPACK_PACKAGE_CONTACT}  ${date}
")

file(GLOB manuals ${share}/man/man1/*.1)
execute_process(COMMAND gzip -9n ${manuals} ${doc}/changelog.Debian COMMAND_ERROR_IS_FATAL ANY)
