//! Migrations of brains, senses and learning.

use super::Migration;

pub const MIGRATIONS: &[Migration] = &[];
