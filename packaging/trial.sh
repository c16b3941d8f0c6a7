# What the trials share: a scratch folder outside the checkout, new environments, and a user's bare shell.
root=$(cd "${BASH_SOURCE[0]%/*}/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset CFLAGS CXXFLAGS CPPFLAGS LDFLAGS PYTHONPATH LD_LIBRARY_PATH

fail() {
  echo "$1" >&2
  exit 1
}

# step TITLE COMMAND...: shows the command's output only if it fails.
step() {
  local start=$SECONDS
  "${@:2}" >"$scratch/step.log" 2>&1 || fail "$(<"$scratch/step.log")"$'\n'"Failed: $1"
  echo "$1: $((SECONDS - start)) s" >&2
}

# new_environment NAME PACKAGE...
new_environment() {
  local manager
  manager=$(type -P micromamba || type -P mamba || type -P conda) || fail "Install micromamba, mamba or conda."
  step "Make the environment $1" "$manager" create --yes --prefix "$scratch/$1" --override-channels \
    --channel conda-forge "${@:2}"
}

# inside NAME COMMAND...: runs it with nothing but that environment and the system.
inside() {
  env -i HOME="$scratch" LANG=C.UTF-8 CONDA_PREFIX="$scratch/$1" PATH="$scratch/$1/bin:/usr/bin:/bin" "${@:2}"
}

packages_of() { sed -nE 's/^  - ([^ ]+).*/\1/p' "$root/$1"; }

# require_own_libraries NAME FILE...: they load, and take nothing from the checkout or another environment.
require_own_libraries() {
  local strays
  strays=$(inside "$1" ldd "${@:2}" | grep '=>' | grep -vE "=> ($scratch/$1|/lib|/usr/lib)" || true)
  [[ -z $strays ]] || fail "Libraries from outside the environment:"$'\n'"$strays"
}
