# Completion for cupper. Commands, options and their values come from its own help, so they are never out of date.

_cupper() {
    local program=$1 word=$2 previous=$3 value
    if ((COMP_CWORD == 1)); then
        local commands
        commands=$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
        mapfile -t COMPREPLY < <(compgen -W "$commands --help --version" -- "$word")
        return
    fi
    local usages
    usages=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(-[^ ,]*\), /  \1\n  /;/^  -/p')
    value=$(awk -v option="$previous" '$1 == option { print $2 }' <<<"$usages")
    if [[ $value == *'|'* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "${value//|/ }" -- "$word")
    elif [[ $value == DIR ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -d -- "$word")
    elif [[ $word == -* ]]; then
        # The flags that hold their value, such as -XmxSIZE, are left out.
        mapfile -t COMPREPLY < <(compgen -W "$(awk '$1 !~ /[=A-Z]/ { print $1 }' <<<"$usages") --help" -- "$word")
    fi
}

complete -o default -F _cupper cupper
