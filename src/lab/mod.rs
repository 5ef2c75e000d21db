//! A live scene: what to compute after each edit, and the picture and numbers to show meanwhile.

mod listing;
mod point_report;
mod report;
mod request;
mod results_csv;
mod session;
mod slot;
mod staging;

pub use listing::{Listing, Paging, SortKey};
pub use point_report::PointReport;
pub use report::Report;
pub use request::{GrowthRequest, Request};
pub use session::{Session, Unfinished};
