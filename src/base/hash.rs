//! Hashing that gives the same bits everywhere. It detects accidents, not attacks.

/// Scrambles a word so that every input bit affects every output bit (the SplitMix64 finaliser).
pub fn mix(mut word: u64) -> u64 {
    word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// Folds one more word into a running hash.
#[inline(never)]
pub fn fold(hash: u64, word: u64) -> u64 {
    mix(hash.wrapping_add(0x9e37_79b9_7f4a_7c15) ^ word)
}

/// Folds bytes into a running hash. Snapshots store this as their checksum, so it must never change.
pub fn fold_bytes(hash: u64, bytes: &[u8]) -> u64 {
    let (words, tail) = bytes.as_chunks::<8>();
    let hash = words.iter().fold(fold(hash, bytes.len() as u64), |hash, word| fold(hash, u64::from_le_bytes(*word)));
    tail.iter().fold(hash, |hash, &byte| fold(hash, byte.into()))
}
