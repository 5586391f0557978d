# Run by CPack on the staged tree: moves what Debian wants in another place or form.

# The libraries are in the system's folder too, and only there does
# dpkg-shlibdeps see whose they are.
file(GLOB programs ${CPACK_TEMPORARY_DIRECTORY}/usr/bin/*)
foreach(program ${programs})
  file(RPATH_REMOVE FILE ${program})
endforeach()

set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
file(RENAME ${share}/doc/cuda-lint/LICENSE ${share}/doc/cuda-lint/copyright)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
file(GLOB manuals ${share}/man/man1/*.1)
execute_process(COMMAND gzip -9n ${manuals} COMMAND_ERROR_IS_FATAL ANY)
