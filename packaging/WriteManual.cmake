# Writes the man page to OUTPUT: cuda-lint.1.in, with the options that PROGRAM's
# --help lists.

cmake_minimum_required(VERSION 3.20)
execute_process(COMMAND ${PROGRAM} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE ".*\nOPTIONS:\n" "" help "${help}")
string(REPLACE "\\" "\\e" help "${help}")
string(REGEX REPLACE "\n([A-Z][A-Za-z ]*):\n" "\n.SS \\1\n" help "${help}")
# The values of an option, and then the options.
string(REGEX REPLACE "\n +=([a-z]+) +- +" "\n.br\n\\\\fB\\1\\\\fR: " help "${help}")
string(REGEX REPLACE "\n +(-[^ ]+( <[^ ]+>)?) +- " "\n.TP\n\\\\fB\\1\\\\fR\n\\\\&" help "${help}")
string(REGEX REPLACE "<([^ >]+)>(\\\\fR)" "\\\\fI\\1\\2" help "${help}")
string(REGEX REPLACE "\n+" "\n" help "${help}")
string(REPLACE "-" "\\-" help "${help}")
string(REPLACE "'" "\\(aq" help "${help}")
string(STRIP "${help}" OPTIONS)
configure_file(${CMAKE_CURRENT_LIST_DIR}/cuda-lint.1.in ${OUTPUT} @ONLY)
file(TOUCH ${OUTPUT})
