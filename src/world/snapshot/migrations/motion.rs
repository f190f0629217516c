//! Migrations of bodies and their movement.

use super::{Migration, Section};

pub const MIGRATIONS: &[Migration] = &[Migration::new(Section::Intents, |save| {
    save.rename("intents.gaits", "intents.locomotions");
    save.rename("intents.pilots", "intents.steering_states");
    for state in save.field("intents.steering_states").items() {
        state.rename("whim", "wander_direction");
    }
    for steering in save.field("intents.steerings").items() {
        steering.field("behaviors").items().iter_mut().for_each(|behavior| behavior.rename("urge", "kind"));
    }
})];
