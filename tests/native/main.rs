//! The crate's public API, compiled natively.
#![cfg(not(target_arch = "wasm32"))]

mod allocation;
mod determinism;
mod game;
mod paths;
mod plans;
mod regions;
#[path = "../support/scenes.rs"]
mod scenes;
