//! What a model gets of a reply, and how a user looks through one.

mod keep;
mod outline;
mod pointer;
mod shape;
mod size;
mod ticks;
mod tree;

pub use keep::{FIELD, Keep, KeptFields, findings};
pub use outline::{Folds, TreeMatch, TreePage};
pub use shape::{FieldRow, ReplyShape};
pub use size::size_finding;
pub use ticks::Tick;
pub use tree::{ReplyTree, ValueDetail, ValueRow};
