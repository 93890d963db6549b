# shellcheck shell=bash
# Bash completion for tracedeck. Commands and options come from its own help.

_tracedeck() {
	local program=$1 word=$2 choices
	if ((COMP_CWORD == 1)) && [[ $word == -* ]]; then
		choices='--help --version'
	elif ((COMP_CWORD == 1)); then
		choices=$("$program" --help | awk '/^  [a-z]/ { print $1 }')
	elif [[ " ${COMP_WORDS[*]:1:COMP_CWORD-1} " == *" -- "* ]]; then
		return
	elif [[ $word == -* ]]; then
		choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -nE 's/^  (-., )?(--[a-z-]+).*/\2/p')
	elif ((COMP_CWORD == 2)); then
		case ${COMP_WORDS[1]} in
		cache) choices='show clear' ;;
		record) choices=control ;;
		probes | view) choices='list check new' ;;
		report) choices=$("$program" report '?' . 2>&1 | sed -n 's/,//g; s/.*choose one of //p') ;;
		esac
	elif [[ $COMP_CWORD == 3 && ${COMP_WORDS[*]:1:2} == 'record control' ]]; then
		choices=$("$program" record control --help | awk '/^  [a-z]/ && $1 != "tracedeck" { print $1 }')
	fi
	mapfile -t COMPREPLY < <(compgen -W "${choices-}" -- "$word")
}

complete -o default -F _tracedeck tracedeck
