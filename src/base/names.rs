//! Interned names, and guessing which one a misspelt name meant.

use std::cell::Cell;

use super::codec::stored;
use super::error::{Error, ErrorCode, Result};
use super::hash::fold_bytes;
use super::math::{max, min};
use super::text::{Scanner, append, join};

const MAX_NAMES: usize = 65_536;
const MAX_NAME_BYTES: usize = 1024;

/// A name's number within its world. Zero is the empty name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Name(pub u32);
stored!(Name { 0 });

#[derive(Clone, Default)]
pub struct Names {
    /// Name `n` is entry `n - 1`.
    texts: Vec<String>,
    /// The names in the order of their texts.
    sorted: Vec<Name>,
    /// Names that have been found lately, by a hash of their texts. A game asks for the same few in every frame.
    recent: [[Cell<u16>; 16]; 16],
}
stored!(Names { texts, sorted } skip { recent } if is_sound);

impl Names {
    #[inline(never)]
    pub fn text(&self, name: Name) -> &str {
        self.texts.get((name.0 as usize).wrapping_sub(1)).map_or("", String::as_str)
    }

    fn position(&self, text: &str) -> Result<usize, usize> {
        self.sorted.binary_search_by(|&name| self.text(name).cmp(text))
    }

    #[inline(never)]
    pub fn find(&self, text: &str) -> Option<Name> {
        let bytes = text.as_bytes();
        let (Some(&first), Some(&last)) = (bytes.first(), bytes.last()) else { return Some(Name(0)) };
        let recent = &self.recent[first as usize % 16][(last as usize + 5 * bytes.len()) % 16];
        if self.texts.get(recent.get() as usize).is_some_and(|known| is_same(known.as_bytes(), bytes)) {
            return Some(Name(u32::from(recent.get()) + 1));
        }
        self.search(text).inspect(|name| recent.set((name.0 - 1) as u16))
    }

    #[inline(never)]
    fn search(&self, text: &str) -> Option<Name> {
        self.position(text).ok().map(|position| self.sorted[position])
    }

    pub fn intern(&mut self, text: &str) -> Result<Name> {
        if let Some(name) = self.find(text) {
            return Ok(name);
        }
        if self.texts.len() >= MAX_NAMES || text.len() > MAX_NAME_BYTES {
            return Err(Error::new(ErrorCode::Limit, &["a world holds 65536 names at most, of up to 1024 bytes each"]));
        }
        let name = Name(self.texts.len() as u32 + 1);
        self.sorted.insert(self.position(text).unwrap_or_else(|position| position), name);
        self.texts.push(join(&[text]));
        Ok(name)
    }

    pub fn count(&self) -> usize {
        self.texts.len()
    }

    /// Forgets all but the first `count`, so that a refused call leaves no trace.
    pub fn truncate(&mut self, count: usize) {
        if count < self.texts.len() {
            self.texts.truncate(count);
            self.sorted.retain(|name| name.0 as usize <= count);
        }
    }

    /// Whether `sorted` holds every name once, in order.
    fn is_sound(&self) -> bool {
        let mut last = "";
        self.sorted.len() == self.texts.len()
            && self.sorted.iter().map(|&name| self.text(name)).all(|text| std::mem::replace(&mut last, text) < text)
    }

    /// Whether the first `count` names are those of `other`.
    pub fn begin_as(&self, other: &Self, count: usize) -> bool {
        (1..=count as u32).all(|name| self.text(Name(name)) == other.text(Name(name)))
    }

    pub fn hash(&self) -> u64 {
        self.texts.iter().fold(0, |hash, text| fold_bytes(hash, text.as_bytes()))
    }
}

/// `a == b`, which in wasm goes a byte at a time. Most names are covered by a word at each end.
#[inline(always)]
fn is_same(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len()
        && match a.len() {
            2..4 => a.first_chunk::<2>() == b.first_chunk() && a.last() == b.last(),
            4..8 => a.first_chunk::<4>() == b.first_chunk() && a.last_chunk::<4>() == b.last_chunk(),
            8..=16 => a.first_chunk::<8>() == b.first_chunk() && a.last_chunk::<8>() == b.last_chunk(),
            _ => a == b,
        }
}

/// Says that there is no `kind` called `text`, with a suggestion if one of the candidates is close.
pub fn unknown<'a>(kind: &str, text: &str, candidates: &mut impl Iterator<Item = &'a str>) -> String {
    Guess::new(text).among(candidates).complaint(kind)
}

/// The best guess so far at what a misspelt name meant.
pub struct Guess<'t, 'a> {
    text: &'t str,
    pub best: Option<&'a str>,
    distance: u8,
}

impl<'t, 'a> Guess<'t, 'a> {
    pub fn new(text: &'t str) -> Self {
        Self { text, best: None, distance: u8::MAX }
    }

    #[inline(always)]
    pub fn among(&mut self, candidates: impl IntoIterator<Item = &'a str>) -> &mut Self {
        for candidate in candidates {
            self.consider(candidate);
        }
        self
    }

    #[inline(never)]
    fn consider(&mut self, candidate: &'a str) {
        let (distance, length) = edit_distance(self.text, candidate);
        if distance < min(self.distance, min(max(length / 3, 1) + 1, length)) {
            (self.best, self.distance) = (Some(candidate), distance);
        }
    }

    #[inline(never)]
    pub fn complaint(&self, kind: &str) -> String {
        let mut complaint = join(&["unknown ", kind, " \"", self.text, "\""]);
        if let Some(name) = self.best {
            append(&mut complaint, &["; did you mean \"", name, "\"?"]);
        }
        complaint
    }
}

/// Counts insertions, deletions, substitutions and swaps of neighbours, whatever the case. Only the first 64 letters
/// count, and the second result is how many of them `a` has.
fn edit_distance(a: &str, b: &str) -> (u8, u8) {
    // Rows of the usual table, by the number of `b`'s letters: this letter's of `a`, and the two before.
    let mut row: [u8; 65] = std::array::from_fn(|j| j as u8);
    let mut above = row;
    let letters = |text| Scanner::new(text).take(64).map(|letter| letter.to_ascii_lowercase());
    let (mut i, mut last_a) = (0, None);
    for a in letters(a) {
        let twice_above = std::mem::replace(&mut above, row);
        i += 1;
        row[0] = i;
        let mut last_b = None;
        for (j, b) in letters(b).enumerate() {
            let is_swap = a != b && last_a == Some(b) && last_b == Some(a);
            let diagonal = if is_swap { twice_above[j - 1] } else { above[j] } + u8::from(a != b);
            row[j + 1] = min(diagonal, min(row[j], above[j + 1]) + 1);
            last_b = Some(b);
        }
        last_a = Some(a);
    }
    (row[letters(b).count()], i)
}

#[cfg(test)]
mod tests {
    use super::{Name, Names};

    #[test]
    fn stored_names_are_all_different_and_in_order() {
        let is_sound = |texts: [&str; 2], sorted: [u32; 2]| {
            Names { texts: texts.map(String::from).to_vec(), sorted: sorted.map(Name).to_vec(), ..Names::default() }
                .is_sound()
        };
        assert!(is_sound(["b", "a"], [2, 1]));
        assert!(!is_sound(["b", "a"], [1, 2]) && !is_sound(["a", "a"], [1, 2]) && !is_sound(["a", "b"], [3, 1]));
    }
}
