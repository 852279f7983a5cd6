#!/usr/bin/env bash
# Installs the committed HEAD in each documented way, outside the checkout, and uses the result.
#
#   git       `cargo install --git`
#   packages  `cargo install` from the archives that `cargo package` writes
#   wheel     the wheel for people without Rust; it also runs the commands and the Python examples
#             of the latest release's manual
#   pip       `pip install` from git, with $PYTHON or else python3; try a free-threaded Python too
#   library   the crates as git dependencies, with the Rust examples of the latest release's manual
#
# Name some of them, or none for all five. Each is a whole build, so this is not part of .ci/run.
# It runs on x86-64 Linux. Set CARGO_TARGET_DIR to keep the builds for the next time.
set -euo pipefail
scripts=$(dirname "$(realpath "$0")")
# shellcheck source=scripts/testing.sh
source "$scripts/testing.sh"

# The commit of the latest release. A program that follows its manual must keep working.
release=204826e

# For a build that only runs one small sweep.
unoptimised() { RUSTFLAGS="-C opt-level=0" "$@"; }

assert_command_works() {
    local prefix=$1
    "$prefix/bin/harness" sweep --trials 100 --out "$prefix/sweep" &>"$prefix/sweep.log" ||
        fail "the sweep failed: $(<"$prefix/sweep.log")"
    [[ -s $prefix/sweep/report.html ]] || fail "the sweep wrote no report"
}

assert_package_works() {
    local prefix=$1
    "$prefix/bin/python" - <<'END'
import importlib.metadata

import nqueens as nq

assert importlib.metadata.version("nqueens-harness") == nq.__version__
assert len(nq.sweep(lambda trial: None, 8, trials=9, workers=2).trials) == 9
END
    assert_command_works "$prefix"
}

test_git() {
    unoptimised cargo install --quiet --locked --git "$url" nqueens-harness --root from-git
    assert_command_works from-git
}

# `cargo package` writes an archive of each crate. The archives name each other by version, and no
# registry has them. So they are unpacked outside the checkout, and Cargo is given each one's
# folder.
test_packages() {
    local archive folder
    rm -f "$CARGO_TARGET_DIR"/package/*.crate
    (cd source && cargo package --quiet --workspace --exclude nqueens-python --exclude nqueens-offline --no-verify)
    for archive in "$CARGO_TARGET_DIR"/package/*.crate; do
        tar xzf "$archive"
        folder=$(basename "$archive" .crate)
        [[ $folder == nqueens-harness-* ]] || echo "patch.crates-io.${folder%-*}.path = '$PWD/$folder'"
    done >patches.toml
    unoptimised cargo install --quiet --path nqueens-harness-* --root from-packages --config patches.toml
    assert_command_works from-packages
}

# The usual linker ties a library to the glibc of the computer that builds it, even if only Rust's
# standard library calls glibc. Zig links against glibc 2.17, which is what manylinux2014 means.
test_wheel() {
    python3 -m venv builder
    builder/bin/pip install --quiet 'maturin[zig]' auditwheel
    PATH=$PWD/builder/bin:$PATH maturin build --quiet --release --zig --compatibility manylinux2014 \
        --manifest-path source/crates/python/Cargo.toml --out wheels
    builder/bin/auditwheel show wheels/*.whl | tr '\n' ' ' >auditwheel.log
    grep -q 'platform tag: "manylinux_2_17_x86_64"' auditwheel.log ||
        fail "the wheel needs a glibc that is newer than 2.17: $(<auditwheel.log)"

    python3 -m venv from-wheel
    from-wheel/bin/pip install --quiet wheels/nqueens_harness-*.whl
    assert_package_works from-wheel
    # One example opens a sweep with this library.
    from-wheel/bin/pip install --quiet --constraint source/.ci/requirements.txt iohinspector
    PATH=$PWD/from-wheel/bin:$PATH python "$scripts/run_examples.py" released/{,docs/,crates/python/}*.md
}

test_pip() {
    "${PYTHON:-python3}" -m venv from-pip
    unoptimised from-pip/bin/pip install --quiet "git+$url#subdirectory=crates/python"
    assert_package_works from-pip
}

# A project of its own gets every crate from git. The pages of the manual are its doc tests.
test_library() (
    local manifest page
    cargo new --quiet --vcs none --lib user
    cd user
    for manifest in ../source/{crates/*,harness}/Cargo.toml; do
        grep -q '^publish = false' "$manifest" && continue
        cargo add --quiet --git "$url" "$(sed -n '0,/^name = /s/^name = "\(.*\)"/\1/p' "$manifest")"
    done
    # One example makes a temporary folder with it.
    cargo add --quiet tempfile
    mkdir examples
    for page in "$scratch"/released/{docs/crates.md,{crates/*,harness}/README.md}; do
        echo "#[doc = include_str!(\"$page\")] const _: () = ();"
    done >src/lib.rs
    cp ../released/{crates/hill-climbing,harness}/examples/*.rs examples
    export CARGO_PROFILE_DEV_DEBUG=false
    cargo test --quiet --doc
    cargo run --quiet --example textbook
    cargo run --quiet --example own_solver
)

clean_up() {
    local status=$?
    if ((status == 0)); then rm -rf "$scratch"; else echo "the files are in $scratch" >&2; fi
}

(($# > 0)) || set -- git packages wheel pip library
for way; do
    declare -F "test_$way" >/dev/null || fail "\`$way\` is not git, packages, wheel, pip or library"
done
scratch=$(mktemp -d)
trap clean_up EXIT
CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-$scratch/target}")
export CARGO_TARGET_DIR
cd "$scratch"
git clone --quiet "$scripts/.." source
url=file://$scratch/source
git -C source archive --prefix=released/ "$release" | tar x

for way; do
    "test_$way"
    echo "PASSED: $way"
done
