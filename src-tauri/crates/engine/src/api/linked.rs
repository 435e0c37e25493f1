use std::path::PathBuf;

use tooldesk_core::model::ToolsetId;

use crate::linked::{Linked, LinkedFile};

commands! { |desk, job|
    linked_file(toolset: ToolsetId) -> Option<LinkedFile> = desk.linked_file(toolset);
    linked_files() -> Vec<LinkedFile> = desk.linked_files();
    /// Makes the file's toolset, or links the one that has its name.
    open_toolset_file(path: PathBuf) -> Linked = desk.link(job, &path, None).await;
    /// A file that is not there is written. One that is there is read.
    link_to_file(toolset: ToolsetId, path: PathBuf) -> Linked = {
        let name = desk.vault()?.toolset(toolset)?.toolset.name;
        desk.link(job, &path, Some(&name)).await
    };
    unlink_file(toolset: ToolsetId) -> () = desk.unlink(toolset).map(drop);
    /// `keys` are those of the waiting changes that the user saw.
    accept_file_changes(toolset: ToolsetId, keys: Vec<String>) -> LinkedFile = desk.accept_file_changes(toolset, &keys);
}
