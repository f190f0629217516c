//! A short seeded run of each fuzzing target, without coverage guidance. `fuzz/run.sh` makes long ones.

use miniwits::World;

use crate::targets::{Dice, seal, target, with_word_everywhere};

/// Asserts too that a fair share of the inputs were accepted, and so got as far as being used.
fn survives(name: &str, runs: usize) {
    let (target, dice) = (target(name), &mut Dice::new(&[], 1));
    let seeds = (target.seeds)();
    let accepted = (0..runs).filter(|run| {
        let mut input = seeds[run % seeds.len()].clone();
        (0..1 + dice.below(2)).for_each(|_| (target.mutate)(&mut input, &seeds[dice.below(seeds.len())], dice));
        (target.run)(&input)
    });
    let accepted = accepted.count();
    assert!(accepted > runs / 5 && accepted < runs, "{accepted} of {runs} were accepted");
}

#[test]
fn every_seed_that_is_a_snapshot_or_a_text_is_accepted() {
    for target in ["snapshot", "brain", "expression", "definition"].map(target) {
        for (number, seed) in (target.seeds)().iter().enumerate() {
            assert!((target.run)(seed), "{} {number}", target.name);
        }
    }
}

#[test]
fn edited_snapshots_are_refused_or_harmless() {
    survives("snapshot", 6000);
}

#[test]
fn no_index_or_counter_in_a_mind_is_trusted() {
    const STEP_COUNT: u8 = 2;
    const MINDS: u8 = 10;
    let target = target("snapshot");
    // These are the seeds with brains.
    for seed in (target.seeds)().iter().rev().step_by(2).take(5) {
        assert!(!with_word_everywhere(seed, STEP_COUNT, u32::MAX).take(2).any(|edited| (target.run)(&edited)));
        for word in [99, u32::MAX] {
            let accepted = with_word_everywhere(seed, MINDS, word).filter(|edited| (target.run)(edited)).count();
            assert!(accepted > 50, "{accepted} were accepted");
        }
    }
}

#[test]
fn a_rollback_that_is_refused_at_any_stage_changes_nothing() {
    let (target, dice, mut refused) = (target("snapshot"), &mut Dice::new(&[], 2), 0);
    for seed in (target.seeds)() {
        let [mut world, mut twin] = [(); 2].map(|()| World::restore(&seed).unwrap());
        for _ in 0..60 {
            let mut edited = seed.clone();
            (target.mutate)(&mut edited, &seed, dice);
            seal(&mut edited);
            if World::restore(&edited).is_err() {
                assert!(world.roll_back(&edited).is_err());
                world.step(&mut ()).and(twin.step(&mut ())).unwrap();
                assert!(world.snapshot() == twin.snapshot());
                refused += 1;
            }
        }
    }
    assert!(refused > 200, "{refused} were refused");
}

#[test]
fn edited_definitions_are_refused_or_run() {
    ["brain", "expression", "definition"].iter().for_each(|name| survives(name, 250));
}

#[test]
fn odd_maps_are_refused_or_walked_on() {
    ["grid", "navmesh"].iter().for_each(|name| survives(name, 200));
}
