//! The crate's public API, compiled natively.
#![cfg(not(target_arch = "wasm32"))]

mod allocation;
mod determinism;
mod explain;
mod fuzzing;
mod game;
#[path = "../determinism/game.rs"]
mod golden;
mod groups;
mod paths;
mod plans;
mod platformer;
mod regions;
mod replays;
#[path = "../support/scenes.rs"]
mod scenes;
mod serde;
#[path = "../support/fuzzing/mod.rs"]
mod targets;
