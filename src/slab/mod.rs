//! Slabs, their core sets, the two-stage fit that uses only core points, and the sparse fit that prefers them.

mod basis;
mod cells;
mod comparison;
mod core_set;
mod fallback;
mod plane;
mod sparse;
mod subset_fit;
mod two_stage;

pub use comparison::{Comparison, Contender, Method};
pub(crate) use core_set::SlabFit;
pub use core_set::{MAX_CORE_SET, MEAN_SAMPLE};
pub use plane::{CorePoint, Growth, Place, Slab, SlabParameters};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;
pub use sparse::{BasisPoint, MAX_BASIS, SparseFit, SparseModel};
pub use subset_fit::SubsetModel;
pub use two_stage::{TwoStage, TwoStageFit};

/// `count` different indices below `length`, the same every time.
fn sample(length: usize, count: usize) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..length).collect();
    indices.partial_shuffle(&mut Pcg32::seed_from_u64(1), count).0.to_vec()
}
