//! The latest routes, so that asking again for one needs no search. An edit changes the map's version, and so the key.

use crate::base::codec::stored;
use crate::base::handle::Handle;

const MAX_ROUTES: usize = 64;
const MAX_TURNS: usize = 4096;

/// A node on a route, and the link by which it is reached if it is one.
#[derive(Clone, Copy, Default)]
pub struct RouteNode {
    pub node: u32,
    pub link: Handle,
}
stored!(RouteNode { node, link });

/// The map, its version, the layer and the method, and the two nodes.
pub type Key = [u32; 5];

/// When it is full, it starts afresh.
#[derive(Clone, Default)]
pub struct RouteCache {
    /// Each with where its turns end.
    routes: Vec<(Key, usize)>,
    turns: Vec<RouteNode>,
}
stored!(RouteCache { routes, turns });

impl RouteCache {
    pub fn clear(&mut self) {
        self.routes.clear();
        self.turns.clear();
    }

    pub fn get(&self, key: &Key) -> Option<&[RouteNode]> {
        let at = self.routes.iter().position(|route| route.0 == *key)?;
        self.turns.get(at.checked_sub(1).map_or(0, |before| self.routes[before].1)..self.routes[at].1)
    }

    pub fn put(&mut self, key: Key, turns: &[RouteNode]) {
        if turns.len() > MAX_TURNS / 2 {
            return;
        }
        if self.routes.len() >= MAX_ROUTES || self.turns.len() + turns.len() > MAX_TURNS {
            self.clear();
        }
        // All at once, so that later frames allocate nothing.
        self.routes.reserve(MAX_ROUTES - self.routes.len());
        self.turns.reserve(MAX_TURNS - self.turns.len());
        self.turns.extend_from_slice(turns);
        self.routes.push((key, self.turns.len()));
    }
}
