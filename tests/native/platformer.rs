//! A side-view level, driven from Rust by a physics of the test's own.

use miniwits::{
    AgentId, Controls, DVec2, LinkKind, MapId, MoveOptions, MoveStatus, PlatformerBody, PlatformerOptions, Result,
    Vec2, World, WorldOptions,
};

const ROWS: [&str; 8] = [
    "              ",
    "              ",
    "              ",
    "              ",
    "          ####",
    "              ",
    "####  #####   ",
    "####  ########",
];
const RUN_SPEED: f32 = 6.0;
const GRAVITY: f32 = 40.0;
const JUMP_HEIGHT: f32 = 2.6;
const DT: f32 = 1.0 / 60.0;

fn solids() -> Vec<u8> {
    ROWS.concat().bytes().map(|cell| u8::from(cell == b'#')).collect()
}

fn options(solids: &[u8]) -> PlatformerOptions<'_> {
    let body = PlatformerBody::new(0.6, 0.9, JUMP_HEIGHT.into(), RUN_SPEED.into(), GRAVITY.into());
    PlatformerOptions::new(ROWS[0].len() as u32, ROWS.len() as u32, solids, body)
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Body {
    feet: Vec2,
    fall: f32,
    on_ground: bool,
}

impl Body {
    /// Moves the feet unless the box would then be in a solid.
    fn try_move(&mut self, offset: Vec2) -> bool {
        let is_solid =
            |at: Vec2| ROWS.get(at.y as usize).and_then(|row| row.as_bytes().get(at.x as usize)) == Some(&b'#');
        let corners = [(-0.3, -0.9), (0.3, -0.9), (-0.3, -0.001), (0.3, -0.001)];
        let is_free = !corners.iter().any(|&corner| is_solid(self.feet + offset + Vec2::from(corner)));
        self.feet += if is_free { offset } else { Vec2::ZERO };
        is_free
    }

    fn frame(&mut self, world: &mut World, map: MapId, agent: AgentId) -> Result<Controls> {
        world.step(&mut ())?;
        let keys = world.steer_body(map, agent, self.feet.into(), self.on_ground, DT.into())?;
        if keys.jump && self.on_ground {
            self.fall = -(2.0 * GRAVITY * JUMP_HEIGHT).sqrt();
        }
        self.fall += GRAVITY * DT;
        self.try_move(Vec2::X * keys.run as f32 * RUN_SPEED * DT);
        let is_stopped = !self.try_move(Vec2::Y * self.fall * DT);
        self.on_ground = is_stopped && self.fall > 0.0;
        if self.on_ground {
            self.feet.y = (self.feet.y + self.fall * DT).floor();
        }
        self.fall = if is_stopped { 0.0 } else { self.fall };
        Ok(keys)
    }
}

#[test]
fn a_body_jumps_a_pit_and_a_ledge_and_so_does_its_copy_from_a_snapshot_in_mid_air() -> Result<()> {
    let mut world = World::new(WorldOptions::default())?;
    let map = world.create_platformer(&options(&solids()))?;
    let mut body = Body { feet: Vec2::new(0.5, 6.0), fall: 0.0, on_ground: true };
    let agent = world.create_agent(&world.platformer_agent(map, body.feet.into())?)?;
    let goal = world.find_floor(map, DVec2::new(12.5, 0.0))?;
    assert_eq!(goal, Some(Vec2::new(12.5, 3.5)));
    world.move_to(agent, goal.unwrap(), MoveOptions::default())?;
    for _ in 0..120 {
        if body.on_ground {
            body.frame(&mut world, map, agent)?;
        }
    }
    assert_eq!(world.link(world.crossing(agent)?.unwrap().0)?.kind, LinkKind::Jump);

    let (mut copy, mut twin) = (World::restore(&world.snapshot()?)?, body);
    for _ in 0..300 {
        assert_eq!(body.frame(&mut world, map, agent)?, twin.frame(&mut copy, map, agent)?);
    }
    assert_eq!((body, world.hash()?), (twin, copy.hash()?));
    assert_eq!(world.move_status(agent)?, MoveStatus::Arrived);
    assert!(body.feet.distance(Vec2::new(12.5, 4.0)) < 0.4, "{body:?}");
    Ok(())
}

#[test]
fn a_level_built_in_slices_is_the_one_built_at_once() -> Result<()> {
    let [mut whole, mut sliced] = [(); 2].map(|()| World::new(WorldOptions::default()).unwrap());
    let map = whole.create_platformer(&options(&solids()))?;
    let setup = sliced.start_platformer(&options(&solids()))?;
    let mut shares = vec![0.0];
    while shares.last() != Some(&1.0) {
        shares.push(sliced.step_setup(setup, 20)?);
    }
    assert!(shares.is_sorted() && shares.len() > 10, "{shares:?}");
    assert_eq!(sliced.finish_setup(setup)?, map);
    assert_eq!((sliced.hash()?, sliced.links_of(map)?), (whole.hash()?, whole.links_of(map)?));
    Ok(())
}
