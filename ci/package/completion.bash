# shellcheck shell=bash
# Completes luxprobe and luxdiff from their own --help, so it cannot fall behind them.
_luxprobe() {
  local word=${COMP_WORDS[COMP_CWORD]} command=("$1") subcommands choices=""
  subcommands=$("$1" --help | sed -n '/^Subcommands:/I,/^$/s/^  \([a-z][a-z]*\) .*/\1/p')
  if ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$subcommands"; then command+=("${COMP_WORDS[1]}"); fi

  if [[ $word == -* ]]; then
    choices=$("${command[@]}" --help | sed '/^Examples:/,$d' | grep -oE -- '--[a-z][a-z-]*')
  elif ((COMP_CWORD == 1)); then
    choices=$subcommands
  elif ((COMP_CWORD > 2)) && [[ ${command[1]-} =~ ^(run|sweep|export|judge)$ && ${COMP_WORDS[COMP_CWORD - 1]} != -* ]]; then
    choices=$("$1" list | cut -d ' ' -f 1)
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _luxprobe luxprobe luxdiff
