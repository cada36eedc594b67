# shellcheck shell=bash
# Runs clang-tidy on the translation units of a unity build, with precompiled third-party headers. Units that have
# passed with the same inputs are skipped.

# One empty file for each passed check, named by the hash of its inputs. Deleting it is always safe.
export tidy_cache=${XDG_CACHE_HOME:-$HOME/.cache}/diorama/clang-tidy
# clang accepts a precompiled header only with the flags that built it, so these override each target's own.
tidy_flags='-std=c++23 -O1 -fPIC -DNDEBUG -DGTEST_HAS_PTHREAD=1 -fno-math-errno -Qunused-arguments'

# check_unit DATABASE_DIRECTORY FILE KEY
check_unit() {
  local header=library arguments=() output
  [[ /$2 != */tests/* ]] || header=tests
  # The kernels are compiled for other target features.
  grep -q foreach_target "$2" || arguments+=(--extra-arg=-include-pch "--extra-arg=$1/$header.pch")
  if output=$(clang-tidy-22 -p "$1" --quiet --experimental-custom-checks "${arguments[@]}" "$2" 2>&1); then
    touch "$tidy_cache/$3"
  else
    sed '/warnings\? generated/d' <<<"$output"
    return 1
  fi
}
export -f check_unit

# write_database BUILD_DIRECTORY DATABASE_DIRECTORY: one command for each unit, without GCC's precompiled headers.
write_database() {
  jq --arg flags " $tidy_flags" 'unique_by(.file) | map(select(.file | contains("cmake_pch") | not)
    | .command |= sub(" -include \\S+/cmake_pch.hxx"; "") + $flags)' "$1/compile_commands.json" >"$2/compile_commands.json"
}

# list_inputs DATABASE_DIRECTORY: a line for each unit, with its path, its compile command, and the files of the project
# that it consists of. Fields are separated by tabs, and paths are relative to the working directory.
list_inputs() {
  clang-scan-deps-22 -compilation-database "$1/compile_commands.json" -format experimental-full |
    jq --raw-output --arg root "$PWD/" --slurpfile database "$1/compile_commands.json" '
      INDEX($database[0][]; .file) as $entries | ."translation-units"[].commands[]
      | [."input-file", $entries[."input-file"].command,
         (."file-deps"[] | select(startswith($root) and (startswith($root + "build/") | not)))]
      | map(split($root) | join("")) | @tsv'
}

# check_unused_declarations FILE...: clang-tidy looks for unused using-declarations and namespace aliases only in a
# unit's main file, which a unity build generates.
check_unused_declarations() {
  local file line_number name status=0
  while IFS=: read -r file line_number name; do
    (($(grep -ow "$name" "$file" | wc -l) > 1)) && continue
    say "$file:$line_number: error: '$name' is declared but not used"
    status=1
  done < <(grep -HnoP '^\s*(using [\w:]+::\K\w+(?=;)|namespace \K\w+(?= =))' "$@")
  return $status
}

# run_clang_tidy BUILD_DIRECTORY FILE...: checks the units that contain the files. Paths are relative to the project's
# root, which is the working directory.
run_clang_tidy() {
  local database=$1/clang-tidy file fields key environment pending=()
  local -A is_requested is_covered
  mkdir -p "$database" "$tidy_cache"
  write_database "$1" "$database"
  shift
  check_unused_declarations "$@"
  for file; do is_requested[$file]=1; done

  environment=$({
    clang-tidy-22 --version
    "${CXX:-c++}" --version
    dpkg-query --show '*-dev' || true
    cat .clang-tidy "${BASH_SOURCE[0]}" cmake/precompiled.hpp tests/support/precompiled.hpp
  } | sha256sum)
  list_inputs "$database" >"$database/inputs.tsv"
  while IFS=$'\t' read -ra fields; do
    key=
    for file in "${fields[@]:2}"; do
      [[ -n ${is_requested[$file]:-} ]] || continue
      is_covered[$file]=1
      [[ -n $key ]] || key=$({ echo "$environment ${fields[1]}" && sha256sum "${fields[@]:2}"; } | sha256sum | cut -c 1-64)
    done
    [[ -z $key || -e $tidy_cache/$key ]] || pending+=("${fields[0]}" "$key")
  done <"$database/inputs.tsv"
  for file; do : "${is_covered[$file]:?"no target compiles this file"}"; done

  say "clang-tidy: $((${#pending[@]} / 2)) translation units to check."
  ((${#pending[@]})) || return 0
  # shellcheck disable=SC2086
  printf '%s\0' cmake/precompiled.hpp -o "$database/library.pch" tests/support/precompiled.hpp -o "$database/tests.pch" |
    xargs -0 -n 3 -P 2 clang++-22 $tidy_flags -fpch-instantiate-templates -x c++-header
  printf '%s\0' "${pending[@]}" | xargs -0 -n 2 -P "$(nproc)" bash -c 'check_unit "$@"' - "$database"
}
