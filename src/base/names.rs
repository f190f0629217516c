//! Interned names, and guessing which one a misspelt name meant.

use super::codec::stored;
use super::error::{Error, ErrorCode, Result};
use super::hash::fold_bytes;
use super::math::{max, min};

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
}
stored!(Names { texts, sorted });

impl Names {
    pub fn text(&self, name: Name) -> &str {
        self.texts.get((name.0 as usize).wrapping_sub(1)).map_or("", String::as_str)
    }

    fn position(&self, text: &str) -> Result<usize, usize> {
        self.sorted.binary_search_by(|&name| self.text(name).cmp(text))
    }

    pub fn find(&self, text: &str) -> Option<Name> {
        if text.is_empty() { Some(Name(0)) } else { self.position(text).ok().map(|position| self.sorted[position]) }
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
        self.texts.push(text.to_owned());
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

    pub fn hash(&self) -> u64 {
        self.texts.iter().fold(0, |hash, text| fold_bytes(hash, text.as_bytes()))
    }
}

/// The candidate that `text` is most likely a misspelling of.
pub fn closest<'a>(text: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    let letters = |text: &str| text.chars().take(64).map(|letter| letter.to_ascii_lowercase()).collect::<Vec<_>>();
    let wanted = letters(text);
    let mut best = (None, min(max(wanted.len() / 3, 1) + 1, wanted.len()));
    for candidate in candidates {
        let distance = edit_distance(&wanted, &letters(candidate));
        if distance < best.1 {
            best = (Some(candidate), distance);
        }
    }
    best.0
}

/// Says that there is no `kind` called `text`, with a suggestion if one of the candidates is close.
pub fn unknown(kind: &str, text: &str, candidates: &mut dyn Iterator<Item = &str>) -> String {
    let hint = closest(text, candidates).map(|name| ["; did you mean \"", name, "\"?"].concat());
    ["unknown ", kind, " \"", text, "\"", &hint.unwrap_or_default()].concat()
}

/// Insertions, deletions, substitutions and swaps of neighbours.
fn edit_distance(a: &[char], b: &[char]) -> usize {
    let width = b.len() + 1;
    let mut table = vec![0; (a.len() + 1) * width];
    for at in 0..table.len() {
        let (i, j) = (at / width, at % width);
        table[at] = if i == 0 || j == 0 {
            i + j
        } else if i > 1 && j > 1 && a[i - 1] != b[j - 1] && (a[i - 1], a[i - 2]) == (b[j - 2], b[j - 1]) {
            min(table[at - 2 * width - 2], min(table[at - 1], table[at - width])) + 1
        } else {
            min(table[at - width - 1] + usize::from(a[i - 1] != b[j - 1]), min(table[at - 1], table[at - width]) + 1)
        };
    }
    table[table.len() - 1]
}
