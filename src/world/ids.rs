//! The public handles.

macro_rules! ids {
    ($($(#[$meta:meta])* $name:ident,)+) => {
        $(
            $(#[$meta])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub struct $name(pub(crate) crate::base::handle::Handle);

            impl $name {
                /// The number that JavaScript sees.
                pub fn to_raw(self) -> u32 {
                    self.0.0
                }

                /// The handle with that number. A wrong number gives a handle that is refused as stale.
                pub fn from_raw(raw: u32) -> Self {
                    Self(crate::base::handle::Handle(raw))
                }
            }
        )+
    };
}

ids! {
    /// An agent.
    AgentId,
    /// A compiled brain.
    BrainId,
    /// A map.
    MapId,
    /// One start of one of the game's actions.
    RunId,
    /// A sliced search.
    SearchId,
}

impl AgentId {
    /// The agent's place in arrays that hold all agents. It stays the same for as long as the agent lives.
    pub fn index(self) -> usize {
        self.0.slot()
    }
}
