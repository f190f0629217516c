//! Migrations of maps, links, graphs, claims and searches.

use super::Migration;

pub const MIGRATIONS: &[Migration] = &[];
