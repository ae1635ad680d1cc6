# Completion for fish. Commands and options are read from --help, so they are always those of the installed program.

function __trainscope_commands
    trainscope --help 2>/dev/null | string replace -rf '^  ([a-z]+) .*' '$1'
end

function __trainscope_options
    set -l commands (__trainscope_commands)
    set -l named (for word in (commandline -opc); contains -- $word $commands; and echo $word; end)
    trainscope $named[1] --help 2>/dev/null | string replace -rf '^  (?:-\w, )?(--?[\w-]+)(?: <\S+>)? *(.*)' '$1\t$2'
end

complete -c trainscope -n 'test (count (commandline -opc)) = 1' -a '(__trainscope_commands)'
complete -c trainscope -n 'string match -q -- "-*" (commandline -ct)' -a '(__trainscope_options)'
complete -c trainscope -n 'test (commandline -opc)[-1] = --format' -xa 'table csv json markdown latex'
complete -c trainscope -n 'test (commandline -opc)[-1] = --x-axis' -xa 'step epoch examples elapsed time'
