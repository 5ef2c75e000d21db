//! Exact ordinal support vector machines in the plane, with leave-one-out bounds and core sets.

mod error;
mod kernel;
mod scene;
pub mod table;

pub use error::{Error, Limit};
pub use kernel::Kernel;
pub use scene::{
    Formulation, Frame, MAX_CLASSES, MAX_MAGNITUDE, MAX_NAME_LENGTH, Point, SCENE_LIMIT, Scene, SlabSettings,
};
