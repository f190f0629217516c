//! Migrations of brains, senses and learning.

use super::{Migration, Section};

pub const MIGRATIONS: &[Migration] = &[
    Migration::new(Section::Minds, |save| save.rename("minds.board", "minds.blackboard")),
    Migration::new(Section::Knowledge, |save| {
        save.rename("knowledge.calls", "knowledge.stimuli");
        for mind in save.field("knowledge.minds").items() {
            mind.rename("calls_heard", "stimuli_heard");
        }
    }),
];
