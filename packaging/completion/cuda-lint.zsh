#compdef cuda-lint
# Zsh completion for cuda-lint. Options, formats and checks are read from the
# program, so they cannot fall behind it.

local program=${~words[1]} line name action
local -a help specs formats checks match mbegin mend
help=(${(f)"$($program --help 2>/dev/null)"})
formats=(${${${(M)help:# ##=*}#*=}%% *})
checks=(${${(M)${(f)"$($program --config='{}' --checks='cuda-*' --list-checks 2>/dev/null)"}:# *}// })

for line in $help; do
  [[ $line =~ '^  (-[-a-z]+)([= ]<([^>]*)>)? +- (.*)$' ]] || continue
  name=$match[1]
  case $name:$match[3] in
    *:) specs+=("${name}[${match[4]//(#m)[][]/\\$MATCH}]") && continue ;;
    --format:*) action="($formats)" ;;
    *:check) action="($checks)" ;;
    *:globs) action="_sequence compadd - $checks" ;;
    *:dir*) action='_files -/' ;;
    *:file) action=_files ;;
    *) action=' ' ;;
  esac
  specs+=("*${name}=[${match[4]//(#m)[][]/\\$MATCH}]:$match[3]:$action")
done

_arguments -S $specs '1:path:{_alternative "commands:command:(init)" files:path:_files}' '*:path:_files'
