//! A server reads options, and sends paths, as JSON.
#![cfg(feature = "serde")]

use miniwits::{AgentTraits, Avoidance, GridOptions, Path, PathOptions, PathStatus, Vec2, World, WorldOptions};
use serde_json::{from_str, from_value, json, to_value};

#[test]
fn options_take_their_defaults_and_refuse_a_misspelt_key() {
    let traits: AgentTraits = from_str(r#"{ "radius": 3, "avoidance": "orca" }"#).unwrap();
    assert_eq!((traits.radius, traits.mass, traits.avoidance), (3.0, 1.0, Avoidance::Orca));
    assert!(from_str::<AgentTraits>(r#"{ "raduis": 3 }"#).unwrap_err().to_string().contains("raduis"));
    let options: WorldOptions = from_value(to_value(WorldOptions::default()).unwrap()).unwrap();
    assert_eq!(options.budget_work, f64::INFINITY);
}

#[test]
fn a_path_comes_back_as_it_went_even_with_an_infinite_cost() {
    let mut world = World::new(WorldOptions::default()).unwrap();
    let map = world.create_grid(&GridOptions::new(4, 1, &[0, 0, 1, 0])).unwrap();
    let mut search = |x| world.find_path(map, Vec2::splat(0.5), Vec2::new(x, 0.5), PathOptions::default()).unwrap();
    let (found, cut) = (search(1.5), search(3.5));
    assert_eq!(to_value(&found).unwrap()["points"], json!([[0.5, 0.5], [1.5, 0.5]]));
    assert_eq!(cut.status, PathStatus::Unreachable);
    for path in [found, cut] {
        assert_eq!(from_value::<Path>(to_value(&path).unwrap()).unwrap(), path);
    }
}
