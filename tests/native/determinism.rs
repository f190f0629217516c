//! The same inputs give the same bits.

use crate::scenes::{GOLDEN_HASH, golden_run};

#[test]
fn the_golden_run_gives_the_hash_that_it_gives_in_wasm() {
    assert_eq!(golden_run(None), GOLDEN_HASH);
}

#[test]
fn a_restore_changes_nothing() {
    let unbroken = golden_run(None);
    for step in [0, 1, 5, 203, 599] {
        assert_eq!(golden_run(Some(step)), unbroken, "restored at step {step}");
    }
}
