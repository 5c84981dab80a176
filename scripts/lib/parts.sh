# shellcheck shell=bash
# run_parts FOLDER [NAME...]: runs the named scripts of scripts/FOLDER, or all of them, and sums up.
# The last lines of each that failed come again before the summary.
run_parts() {
    local folder=$1 name started status verdict log ends=() summary=() passed=0 failed=0
    shift
    [ $# -gt 0 ] || set -- "scripts/$folder"/*
    set -- "${@##*/}"
    for name in "$@"; do
        [ -f "scripts/$folder/$name" ] ||
            fail "'$name' is not one of the $folder: $(cd "scripts/$folder" && echo *)"
    done

    log=$(mktemp)
    for name in "$@"; do
        step "scripts/$folder/$name"
        started=$SECONDS
        status=0
        "scripts/$folder/$name" 2>&1 | tee "$log" || status=$?
        case $status in
        0) verdict="passed in $((SECONDS - started)) s" passed=$((passed + 1)) ;;
        "$LEFT_OUT") verdict="left out without --all" ;;
        *)
            verdict="FAILED in $((SECONDS - started)) s" failed=$((failed + 1))
            ends+=("" "==> How scripts/$folder/$name ended" "$(tail -n 40 "$log")")
            ;;
        esac
        summary+=("$(printf '%-14s %s' "$name" "$verdict")")
    done
    rm "$log"
    printf '%s\n' "${ends[@]}" "" "${summary[@]}" "$folder: $passed passed, $failed failed"
    [ $failed -eq 0 ]
}
