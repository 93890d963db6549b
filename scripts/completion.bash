# shellcheck shell=bash
# Bash completion for tracedeck. Commands and options come from its own help.

_tracedeck() {
	local program=$1 word=$2 choices
	if ((COMP_CWORD == 1)); then
		choices=$("$program" --help | awk '/^  [a-z]/ { print $1 }')
	elif [[ " ${COMP_WORDS[*]:1:COMP_CWORD-1} " == *" -- "* ]]; then
		return
	elif [[ $word == -* ]]; then
		choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -nE 's/^  (-., )?(--[a-z-]+).*/\2/p')
	elif ((COMP_CWORD == 2)); then
		case ${COMP_WORDS[1]} in
		probes | view) choices='list check new' ;;
		report) choices=$("$program" report '?' . 2>&1 | sed -n 's/,//g; s/.*choose one of //p') ;;
		esac
	fi
	mapfile -t COMPREPLY < <(compgen -W "${choices-}" -- "$word")
}

complete -o default -F _tracedeck tracedeck
