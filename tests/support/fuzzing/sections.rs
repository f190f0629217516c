//! Editing a snapshot so that it still has whole sections and the right checksum, as a cheating player could.

use std::ops::Range;

use super::Dice;
use super::dice::ODD_FLOATS;
use super::hash::fold_bytes;

const HEADER: usize = 20;
const CHECKSUM: Range<usize> = 12..HEADER;
const SOURCES: u8 = 5;
const LAYOUTS: u8 = 127;
const SIMULATION: u8 = 128;
pub const SEARCHES: u8 = 131;
/// Small counts, the edges of cells and slots, the first handles, and the ends of a word's range.
const ODD_WORDS: [u32; 16] =
    [0, 0, 1, 1, 2, 3, 9, 40, 255, 8000, 65_537, 1 << 17, (1 << 17) + 99, 1 << 31, u32::MAX - 1, u32::MAX];

/// Puts the length and the checksum right. Returns what stood in the checksum's place, for use as a seed.
pub fn seal(snapshot: &mut Vec<u8>) -> u64 {
    snapshot.resize(snapshot.len().max(HEADER), 0);
    let (length, checksum) = (snapshot.len() as u32, fold_bytes(0, &snapshot[HEADER..]));
    let old = u64::from_le_bytes(snapshot[CHECKSUM].try_into().unwrap());
    snapshot[8..12].copy_from_slice(&length.to_le_bytes());
    snapshot[CHECKSUM].copy_from_slice(&checksum.to_le_bytes());
    old
}

/// Each section's tag, and where its content is.
fn sections(snapshot: &[u8]) -> Vec<(u8, Range<usize>)> {
    let (mut all, mut at) = (Vec::new(), HEADER);
    while let Some(&[tag, a, b, c, d]) = snapshot.get(at..at + 5) {
        let content = at + 5..at + 5 + u32::from_le_bytes([a, b, c, d]) as usize;
        at = content.end;
        all.extend((at <= snapshot.len()).then_some((tag, content)));
    }
    all
}

/// The tag of the first section that is not the same in both snapshots, and where in it they part.
pub fn difference(a: &[u8], b: &[u8]) -> Option<(u8, usize)> {
    let mut pairs =
        sections(a).into_iter().zip(sections(b)).map(|((tag, first), (_, second))| (tag, &a[first], &b[second]));
    let (tag, a, b) = pairs.find(|(_, a, b)| a != b)?;
    Some((tag, a.iter().zip(b).take_while(|(a, b)| a == b).count()))
}

pub fn mutate(snapshot: &mut Vec<u8>, other: &[u8], dice: &mut Dice) {
    let all = sections(snapshot);
    // Each is chosen by its size. Brains have a target of their own, and few edits of the layouts are accepted.
    let share = |(tag, content): &(u8, Range<usize>)| match *tag {
        SOURCES => 20,
        LAYOUTS => 300,
        _ => 8 + content.len(),
    };
    let mut left = dice.below(all.iter().map(share).sum());
    let Some((tag, range)) =
        all.into_iter().find(|section| left.checked_sub(share(section)).map(|rest| left = rest).is_none())
    else {
        return;
    };
    let mut content = snapshot[range.clone()].to_vec();
    match sections(other).into_iter().find(|section| section.0 == tag).filter(|_| dice.one_in(40)) {
        Some((_, range)) => content = other[range].to_vec(),
        None if !content.is_empty() => change_value(&mut content, dice),
        None => {}
    }
    replace(snapshot, range, content);
    if dice.one_in(4) {
        snapshot[CHECKSUM.start] = dice.below(256) as u8;
    }
    if let Some((_, version)) =
        sections(snapshot).into_iter().find(|section| section.0 == SIMULATION && dice.one_in(30))
    {
        snapshot[version].iter_mut().for_each(|byte| *byte ^= 1);
    }
}

fn replace(snapshot: &mut Vec<u8>, section: Range<usize>, content: Vec<u8>) {
    let length = (content.len() as u32).to_le_bytes();
    snapshot.splice(section.start - 4..section.end, length.into_iter().chain(content));
}

/// Copies of a snapshot that have `word` at each place of one section in turn, in four bytes and as a count.
pub fn with_word_everywhere(snapshot: &[u8], tag: u8, word: u32) -> impl Iterator<Item = Vec<u8>> {
    let (_, range) = sections(snapshot).into_iter().find(|section| section.0 == tag).unwrap();
    (0..2 * range.len()).map(move |turn| {
        let (mut copy, mut content, at) = (snapshot.to_vec(), snapshot[range.clone()].to_vec(), turn / 2);
        match turn % 2 {
            0 => content.splice(word_at(&content, at), encoded(word)),
            _ => content.splice(at..range.len().min(at + 4), word.to_le_bytes().to_vec()),
        };
        replace(&mut copy, range.clone(), content);
        copy
    })
}

fn word_at(bytes: &[u8], at: usize) -> Range<usize> {
    let start = at.min(bytes.len());
    start..bytes[start..].iter().position(|&byte| byte < 0x80).map_or(bytes.len(), |length| start + length + 1)
}

fn encoded(word: u32) -> Vec<u8> {
    let shifts = (0..32).step_by(7).filter(|&shift| shift == 0 || word >> shift != 0);
    shifts.map(|shift| (word >> shift) as u8 & 0x7f | if word >> shift >= 0x80 { 0x80 } else { 0 }).collect()
}

/// Guesses what kind of value begins at some byte, and puts another of that kind in its place.
fn change_value(bytes: &mut Vec<u8>, dice: &mut Dice) {
    let at = dice.below(bytes.len());
    let (word, float) = (word_at(bytes, at), dice.pick(&ODD_FLOATS));
    let fixed = |width: usize| at..bytes.len().min(at + width);
    let (old, new) = match dice.below(12) {
        0 | 1 => (word, encoded(dice.pick(&ODD_WORDS))),
        2 | 3 => (fixed(4), dice.pick(&ODD_WORDS).to_le_bytes().to_vec()),
        4 | 5 => (fixed(1), vec![bytes[at].wrapping_add(dice.pick(&[1, 255, 2, 254, 8]))]),
        6 => (word, bytes[word_at(bytes, dice.below(bytes.len()))].to_vec()),
        7 | 8 => (fixed(4), float.to_le_bytes().to_vec()),
        9 => (fixed(8), f64::from(float).to_le_bytes().to_vec()),
        _ => {
            // A list loses all its items or one, or has one twice.
            let width = dice.pick(&[word_at(bytes, at + 1).len(), 1, 2, 4, 8, 12, 16]);
            let (count, first) = (bytes[at], &bytes[at + 1..bytes.len().min(at + 1 + width)]);
            match dice.below(3) {
                0 => (fixed(1 + width * usize::from(count)), vec![0]),
                1 => (fixed(1 + width), vec![count.wrapping_sub(1)]),
                _ => (fixed(1), [&[count.wrapping_add(1)], first].concat()),
            }
        }
    };
    bytes.splice(old, new);
}
