//! Recording and playing through the crate's API.

use std::panic::{AssertUnwindSafe, catch_unwind};

use miniwits::{
    AgentId, AgentOptions, ErrorCode, Event, Game, MoveOptions, MoveStatus, RecordOptions, Replay, Vec2, World,
    WorldOptions,
};

#[derive(Default)]
struct Listener {
    heard: Vec<(u32, Event)>,
    /// It sends whoever stops a little further, and panics at this many stops.
    patience: Option<usize>,
}

impl Game for Listener {
    fn notice(&mut self, world: &mut World, agent: AgentId, event: Event) {
        self.heard.push((world.step_count(), event));
        if let Some(patience) = self.patience {
            world.move_to(agent, world.position(agent).unwrap() + 10.0, MoveOptions::default()).unwrap();
            assert!(self.heard.len() < patience, "a bug in the game");
        }
    }
}

fn recorded_walker() -> (World, AgentId) {
    let mut world = World::new(WorldOptions::default()).unwrap();
    let mut walker = AgentOptions::at(Vec2::ZERO);
    walker.traits.speed = 60.0;
    let walker = world.create_agent(&walker).unwrap();
    let mut options = RecordOptions::default();
    (options.keyframe_seconds, options.hash_seconds) = (Some(0.5), Some(0.0));
    world.start_recording(options).unwrap();
    world.move_to(walker, Vec2::X, MoveOptions::default()).unwrap();
    (world, walker)
}

#[test]
fn a_replay_leaves_out_what_was_rolled_back_seeks_anywhere_and_tells_its_listener() {
    let ((mut world, walker), mut hashes) = (recorded_walker(), vec![]);
    let mut game = Listener { patience: Some(99), ..Listener::default() };
    for _ in 0..100 {
        let saved = world.snapshot().unwrap();
        world.teleport(walker, Vec2::splat(-50.0)).and(world.step(&mut ())).unwrap();
        world.roll_back(&saved).and(world.step(&mut game)).unwrap();
        hashes.push(world.hash().unwrap());
    }
    let (mut replay, mut viewer) = (Replay::load(&world.save_recording().unwrap()).unwrap(), Listener::default());
    while replay.advance(&mut viewer).unwrap() {}
    assert!(game.heard.len() > 3 && viewer.heard == game.heard);
    assert_eq!((replay.keyframes(), replay.is_same_version()), (&[0, 30, 60, 90][..], true));
    for step in [59, 60, 1, 100, 31] {
        replay.seek(step, &mut ()).unwrap();
        assert_eq!(replay.world().hash(), Ok(hashes[step as usize - 1]));
    }
    assert_eq!(replay.divergence(), None);
    assert_eq!(replay.seek(101, &mut ()).unwrap_err().code(), ErrorCode::InvalidArgument);
}

#[test]
fn after_a_panic_in_a_handler_the_recording_ends_with_what_the_handler_did() {
    let (mut world, walker) = recorded_walker();
    let mut game = Listener { patience: Some(3), ..Listener::default() };
    assert!(catch_unwind(AssertUnwindSafe(|| (0..200).for_each(|_| world.step(&mut game).unwrap()))).is_err());
    let mut replay = Replay::load(&world.save_recording().unwrap()).unwrap();
    replay.seek(replay.last_step(), &mut ()).unwrap();
    assert_eq!((replay.step(), replay.divergence()), (game.heard[2].0, None));
    assert_ne!(replay.world().move_status(walker), Ok(MoveStatus::Arrived));
}

#[test]
fn a_file_that_is_cut_short_damaged_or_of_format_1_is_refused() {
    let file = recorded_walker().0.save_recording().unwrap();
    let code_of = |file: &[u8]| Replay::load(file).err().map(|error| error.code());
    assert_eq!(code_of(&file), None);
    for at in (0..40).chain((40..file.len()).step_by(97)) {
        let mut damaged = file.clone();
        damaged[at] ^= 16;
        assert_eq!([code_of(&file[..at]), code_of(&damaged)], [Some(ErrorCode::InvalidFile); 2]);
    }
    let old = Replay::load(include_bytes!("../fixtures/formats/replay-1.bin")).err().unwrap();
    assert!(old.message().contains("only JavaScript"));
}
