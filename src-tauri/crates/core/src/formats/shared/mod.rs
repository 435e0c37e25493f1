//! What several formats use.

pub mod console_rows;
pub mod fixed;
pub mod known;
pub mod recognition;
pub mod requests;
pub mod tool_list;
pub mod voice;
