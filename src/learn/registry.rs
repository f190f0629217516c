//! Things kept by name, with a hash that is worked out again only after a change.

use std::cell::Cell;

use crate::base::codec::{Described, Stored, digest, stored};
use crate::base::error::{Error, ErrorCode, Result, require};
use crate::base::handle::put;

use crate::base::names::{Name, Names, unknown};

const MAX_ITEMS: usize = 256;

#[derive(Default)]
pub struct Registry<T> {
    names: Vec<Name>,
    items: Vec<T>,
    /// Zero until it is next asked for.
    hash: Cell<u64>,
}
stored!(Registry<T> { names, items } skip { hash } if is_sound);

impl<T: Stored + Described + Default> Registry<T> {
    pub fn names(&self) -> &[Name] {
        &self.names
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }

    pub fn items_mut(&mut self) -> &mut [T] {
        self.hash.set(0);
        &mut self.items
    }

    /// Adds `item`, or replaces the one of that name. Returns its position.
    pub fn put(&mut self, names: &mut Names, name: &str, item: T) -> Result<usize> {
        let at = make_room(&mut self.names, names, name)?;
        self.hash.set(0);
        put(&mut self.items, at, item);
        Ok(at)
    }

    pub fn hash(&self) -> u64 {
        remembered_hash(&self.hash, self)
    }

    fn is_sound(&self) -> bool {
        self.names.len() == self.items.len() && self.names.len() <= MAX_ITEMS
    }
}

#[inline(never)]
fn remembered_hash(hash: &Cell<u64>, value: &impl Stored) -> u64 {
    if hash.get() == 0 {
        hash.set(digest(value));
    }
    hash.get()
}

#[inline(never)]
fn make_room(list: &mut Vec<Name>, names: &mut Names, text: &str) -> Result<usize> {
    require(!text.is_empty(), "name", "a string that is not empty")?;
    let at = position(list, names, "", text).unwrap_or(list.len());
    if at == MAX_ITEMS {
        return Err(Error::new(ErrorCode::Limit, &["there is room for 256 of each kind at most"]));
    }
    put(list, at, names.intern(text)?);
    Ok(at)
}

/// Where `text` is in a list of names. `kind` is for the error.
#[inline(never)]
pub fn position(list: &[Name], names: &Names, kind: &str, text: &str) -> Result<usize> {
    let texts = || list.iter().map(|&name| names.text(name));
    let found = texts().position(|other| other == text);
    found.ok_or_else(|| Error::new(ErrorCode::UnknownName, &[&unknown(kind, text, &mut texts())]))
}
