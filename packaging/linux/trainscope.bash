# Completion for bash. Commands and options are read from --help, so they are always those of the installed program.
# shellcheck shell=bash

_trainscope() {
    local word=${COMP_WORDS[COMP_CWORD]} choices='' command='' commands each
    commands=$("$1" --help 2>/dev/null | sed -n 's/^  \([a-z]\+\) .*/\1/p')
    for each in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ -n $command || $'\n'$commands$'\n' != *$'\n'"$each"$'\n'* ]] || command=$each
    done

    case ${COMP_WORDS[COMP_CWORD - 1]}:$word in
    --format:*) choices='table csv json markdown latex' ;;
    --x-axis:*) choices='step epoch examples elapsed time' ;;
    *:-*) choices=$("$1" ${command:+"$command"} --help 2>/dev/null |
        grep -Eo -- '^  (-[A-Za-z], )?--?[A-Za-z-]+' | tr -d ,) ;;
    *) ((COMP_CWORD > 1)) || [[ -z $commands ]] || choices=$commands ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

# Where nothing matches, bash offers file names.
complete -o default -F _trainscope trainscope
