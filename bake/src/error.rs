//! Why a bake was refused.

/// The order is that of `REFUSALS` in js/bake/baker.ts, which has the messages.
#[derive(Clone, Copy, Debug)]
pub enum Refusal {
    NoArea = 1,
    NoRoom,
    NothingFacesUp,
    TooManyEdges,
    TooTangled,
    TooManyVoxels,
    TooManyStoreys,
    TooFarOut,
}

pub type Result<T> = std::result::Result<T, Refusal>;
