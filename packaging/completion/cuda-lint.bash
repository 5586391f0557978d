# Bash completion for cuda-lint. Options, formats and checks are read from the
# program, so they cannot fall behind it.

# _cuda_lint_values PROGRAM OPTION: fails where the value is a path or free text.
_cuda_lint_values() {
  case $2 in
    --format) "$1" --help | sed -n 's/^ *=\([a-z]*\) .*/\1/p' ;;
    --checks | --explain | --warnings-as-errors)
      "$1" --config='{}' --checks='cuda-*' --list-checks | sed -n 's/^ \+//p'
      ;;
    *) return 1 ;;
  esac
}

_cuda_lint() {
  local program=${1/#\~/$HOME} word=$2 option=$3 words list=
  COMPREPLY=()
  [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " != *" -- "* ]] || return 0
  # Bash makes a word of the '=' in --option=value.
  [[ $option != = ]] || option=${COMP_WORDS[COMP_CWORD - 2]}
  if words=$(_cuda_lint_values "$program" "$option" 2>/dev/null); then
    [[ $word =~ ^(.*,)?-? ]] && list=${BASH_REMATCH[0]}
  elif [[ $word == -* ]]; then
    words=$("$program" --help | sed -n 's/^  \(-[-a-z]*=\?\).*/\1/p')
  elif ((COMP_CWORD == 1)) && ! compgen -f -- "$word" >/dev/null; then
    words=init
  fi
  mapfile -t COMPREPLY < <(compgen -P "$list" -W "$words" -- "${word#"$list"}")
  [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace 2>/dev/null || true
}

complete -o default -F _cuda_lint cuda-lint
