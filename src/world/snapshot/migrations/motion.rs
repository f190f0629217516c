//! Migrations of bodies and their movement.

use super::Migration;

pub const MIGRATIONS: &[Migration] = &[];
