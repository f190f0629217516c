//! A Rust game that answers a small brain.

use miniwits::{
    ActionOptions, ActionStatus, AgentId, AgentOptions, Call, ErrorCode, Event, Game, MoveOptions, MoveStatus, RunId,
    Vec2, World, WorldOptions,
};

const MINER: &str = r#"{ "root": { "type": "Sequence", "children": [
    { "type": "Condition", "name": "IsDay" },
    { "type": "Action", "name": "Dig", "params": { "depth": 3 } }
] } }"#;

/// Writes down what it is asked, and does `on_start` when digging starts.
struct Mine {
    is_day: bool,
    on_start: fn(&mut World, AgentId),
    runs: Vec<RunId>,
    updates: u32,
    aborts: Vec<RunId>,
    events: Vec<(AgentId, Event)>,
}

impl Game for Mine {
    fn test(&mut self, _: &mut World, call: &Call) -> bool {
        assert_eq!(call.name, "IsDay");
        self.is_day
    }

    fn start(&mut self, world: &mut World, call: &Call, run: RunId) -> ActionStatus {
        assert_eq!((call.name.as_str(), call.params.replace(' ', "").as_str()), ("Dig", r#"{"depth":3}"#));
        self.runs.push(run);
        (self.on_start)(world, call.agent);
        ActionStatus::Running
    }

    fn update(&mut self, _: &mut World, _: &Call, run: RunId) -> ActionStatus {
        assert_eq!(Some(&run), self.runs.last());
        self.updates += 1;
        ActionStatus::Running
    }

    fn abort(&mut self, _: &mut World, _: &Call, run: RunId) {
        self.aborts.push(run);
    }

    fn notice(&mut self, _: &mut World, agent: AgentId, event: Event) {
        self.events.push((agent, event));
    }
}

/// A world in which one miner has been at work for half a second.
fn at_work(on_start: fn(&mut World, AgentId)) -> (World, Mine, AgentId) {
    let mut world = World::new(WorldOptions::default()).unwrap();
    let mut calls = ActionOptions::default();
    calls.update = true;
    world.declare_action("Dig", calls).unwrap();
    world.declare_condition("IsDay", 0.0).unwrap();
    let mut miner = AgentOptions::at(Vec2::ZERO);
    (miner.brain, miner.traits.speed) = (Some(world.define_brain(MINER).unwrap()), 60.0);
    let miner = world.create_agent(&miner).unwrap();
    let mut mine = Mine { is_day: true, on_start, runs: vec![], updates: 0, aborts: vec![], events: vec![] };
    half_a_second(&mut world, &mut mine);
    (world, mine, miner)
}

fn half_a_second(world: &mut World, mine: &mut Mine) {
    (0..10).for_each(|_| world.tick(0.05, mine).unwrap());
}

#[test]
fn an_action_starts_once_is_updated_at_each_step_and_is_aborted_when_its_condition_fails() {
    let (mut world, mut mine, _) = at_work(|_, _| {});
    mine.updates = 0;
    half_a_second(&mut world, &mut mine);
    assert_eq!((mine.runs.len(), mine.updates, mine.aborts.len()), (1, 30, 0));
    mine.is_day = false;
    half_a_second(&mut world, &mut mine);
    assert_eq!((mine.runs.len(), &mine.aborts), (1, &mine.runs));
}

#[test]
fn a_finished_action_is_not_aborted_and_starts_again_as_a_new_run() {
    let (mut world, mut mine, _) = at_work(|_, _| {});
    world.finish_action(mine.runs[0], true);
    half_a_second(&mut world, &mut mine);
    assert_eq!((mine.runs.len(), mine.aborts.len()), (2, 0));
    assert_ne!(mine.runs[0], mine.runs[1]);
}

#[test]
fn a_handler_can_give_an_order_and_the_game_hears_how_it_ends() {
    let (world, mine, miner) =
        at_work(|world, agent| world.move_to(agent, Vec2::new(10.0, 0.0), MoveOptions::default()).unwrap());
    assert_eq!(world.position(miner), Ok(Vec2::new(10.0, 0.0)));
    assert_eq!(mine.events, [(miner, Event::Stop(MoveStatus::Arrived))]);
}

#[test]
fn a_handler_cannot_step_hash_or_snapshot() {
    let (world, mine, _) = at_work(|world, _| {
        let errors =
            [world.step(&mut ()).err(), world.tick(1.0, &mut ()).err(), world.hash().err(), world.snapshot().err()];
        assert_eq!(errors.map(|error| error.map(|error| error.code())), [Some(ErrorCode::Busy); 4]);
    });
    assert_eq!((mine.runs.len(), world.step_count()), (1, 30));
}

#[test]
fn a_handler_can_destroy_its_own_agent() {
    let (world, mine, miner) = at_work(|world, agent| world.destroy_agent(agent).unwrap());
    assert_eq!(world.position(miner).unwrap_err().code(), ErrorCode::StaleHandle);
    assert_eq!((mine.runs.len(), mine.updates, world.step_count()), (1, 0, 30));
}

#[test]
fn flush_hands_over_an_abort_without_a_step() {
    let (mut world, mut mine, miner) = at_work(|_, _| {});
    world.destroy_agent(miner).unwrap();
    world.flush(&mut mine).unwrap();
    assert_eq!((&mine.aborts, world.step_count()), (&mine.runs, 30));
}
