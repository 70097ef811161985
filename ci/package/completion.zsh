#compdef luxprobe luxdiff
# Completes luxprobe and luxdiff from their own --help, so it cannot fall behind them.
local -a command subcommands
command=($words[1])
subcommands=($($command --help | sed -n '/^Subcommands:/I,/^$/s/^  \([a-z][a-z]*\) .*/\1/p'))
((CURRENT > 2 && $subcommands[(Ie)$words[2]])) && command+=($words[2])

if [[ $PREFIX == -* ]]; then
  compadd -- $($command --help | sed '/^Examples:/,$d' | grep -oE -- '--[a-z][a-z-]*')
else
  ((CURRENT == 2)) && compadd -- $subcommands
  ((CURRENT > 3)) && [[ $command[2] == (run|sweep|export|judge) ]] && compadd -- $($words[1] list | cut -d ' ' -f 1)
  _files
fi
