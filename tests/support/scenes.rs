//! Worlds that the native tests and the wasm tests share.

use miniwits::{
    AgentId, AgentOptions, Avoidance, GridOptions, MapId, MoveOptions, SteerOptions, Vec2, World, WorldOptions,
};

/// What [`golden_run`] gives on every platform. A change to the simulation changes it: once two platforms agree on
/// the new value, put it here, and raise the snapshots' simulation version if the old one has been released.
pub const GOLDEN_HASH: u32 = 409_504_218;

const SIDE: u32 = 48;
const CELL: f32 = 32.0;

/// Blocks of buildings, a hero who paces the top street, and a horde after him.
pub struct Horde {
    pub world: World,
    pub map: MapId,
    pub hero: AgentId,
    pub agents: Vec<AgentId>,
}

impl Horde {
    pub fn new(count: u32, budget_work: f64) -> Self {
        let mut options = WorldOptions::default();
        (options.seed, options.budget_work) = (7, budget_work);
        let mut world = World::new(options).unwrap();
        let is_building = |cell: u32| cell % SIDE % 8 >= 4 && cell / SIDE % 8 >= 3;
        let walls: Vec<u8> = (0..SIDE * SIDE).map(|cell| is_building(cell).into()).collect();
        let mut grid = GridOptions::new(SIDE, SIDE, &walls);
        grid.layout.cell = Vec2::splat(CELL);
        let map = world.create_grid(&grid).unwrap();

        let mut hero = AgentOptions::at(Vec2::splat(48.0));
        (hero.traits.radius, hero.traits.external) = (10.0, true);
        let hero = world.create_agent(&hero).unwrap();
        let mut horde = Self { world, map, hero, agents: Vec::new() };
        horde.agents = (0..count).map(|number| horde.spawn(number)).collect();
        horde
    }

    pub fn spawn(&mut self, number: u32) -> AgentId {
        let mut agent = AgentOptions::at(scattered(number));
        (agent.traits.radius, agent.traits.speed, agent.traits.map) = (10.0, 100.0, Some(self.map));
        let agent = self.world.create_agent(&agent).unwrap();
        self.world.chase(agent, self.hero, MoveOptions::default()).unwrap();
        agent
    }

    /// Moves the hero and runs one step. His round takes 1200 steps.
    pub fn step(&mut self) {
        let along = (self.world.step_count() % 1200).abs_diff(600);
        self.world.set_position(self.hero, Vec2::new(48.0 + along as f32, 48.0)).unwrap();
        self.world.step(&mut ()).unwrap();
    }
}

/// Points spread over the map, by whole-number arithmetic alone.
fn scattered(number: u32) -> Vec2 {
    Vec2::new((number * 619 % 1531) as f32, (number * 941 % 1523) as f32)
}

/// Runs fields, searches, edits, a stack of bodies, a giant, ORCA, a flock and a short budget, and
/// returns the world's hash.
/// With `restore_at`, the world is replaced by its own snapshot at that step.
pub fn golden_run(restore_at: Option<u32>) -> u32 {
    let mut horde = Horde::new(150, 300.0);
    for _ in 0..10 {
        horde.spawn(3);
    }
    let mut giant = horde.world.traits(horde.agents[0]).unwrap();
    (giant.radius, giant.mass) = (40.0, 20.0);
    horde.world.set_traits(horde.agents[0], &giant).unwrap();

    let flock = r#"{ "behaviors": [
        { "type": "separation", "radius": 60 }, { "type": "alignment", "radius": 150 },
        { "type": "cohesion", "radius": 200 }, { "type": "wander" }, { "type": "avoidObstacles" }
    ], "turnRate": 270 }"#;
    let flock = horde.world.define_steering(flock).unwrap();
    for (number, &agent) in horde.agents.iter().enumerate().skip(1) {
        let mut traits = horde.world.traits(agent).unwrap();
        traits.avoidance = if number % 3 == 0 { Avoidance::Orca } else { Avoidance::Separation };
        horde.world.set_traits(agent, &traits).unwrap();
        if number >= 110 {
            horde.world.steer(agent, flock, &SteerOptions::default()).unwrap();
        }
    }

    for step in 0..600 {
        let Horde { world, map, agents, .. } = &mut horde;
        if restore_at == Some(step) {
            *world = World::restore(&world.snapshot().unwrap()).unwrap();
        }
        if step % 20 == 0 {
            let mut options = MoveOptions::default();
            options.partial = true;
            world.move_to(agents[1 + step as usize / 20], scattered(step), options).unwrap();
            world.set_wall(*map, (step * 7 % SIDE) as i32, (3 + step % 43) as i32, step % 40 == 0).unwrap();
        }
        horde.step();
    }
    horde.world.hash().unwrap()
}
