use std::path::PathBuf;

use tooldesk_core::{
    bulk::{BulkChange, TextEdit, TextRow},
    formats::Format,
    model::{Language, Secret, ToolId, ToolsetId},
};

use crate::{Words, transfer::*};

commands! { |desk, job|
    /// A token or key that is not given is the one that `toolset` keeps for this URL.
    download(url: Secret, token: Option<Secret>, toolset: Option<ToolsetId>) -> Downloaded =
        desk.download(job, (&url, token), DownloadFor::Import { into: toolset }).await;
    /// `language` is that of the file's texts. Without it, Cyrillic ones count as Russian.
    preview_import(input: ImportInput, language: Option<Language>, options: ImportOptions) -> Vec<ImportReport> =
        desk.preview_import(desk.aim_at_earlier_toolsets(desk.load(input, language, &options.credentials)?, &options)?, &options, &ImportPick::default());
    import_tools(input: ImportInput, language: Option<Language>, options: ImportOptions, pick: Option<ImportPick>) -> Vec<ImportReport> =
        desk.import(job, desk.aim_at_earlier_toolsets(desk.load(input, language, &options.credentials)?, &options)?, &options, pick.unwrap_or_default(), false).await;
    export_choices() -> Vec<ExportChoice> = Ok(export_choices());
    preview_export(toolset: ToolsetId, format: Format, yaml: bool) -> ExportPreview = desk.source(toolset)?.preview_export(format, yaml);
    /// `language` words the labels of a sheet.
    export_text(toolset: ToolsetId, format: Format, yaml: bool, language: Language) -> String =
        Ok(as_text(desk.source(toolset)?.export(format, yaml)?.output, Words(language)));
    save_export(toolset: ToolsetId, format: Format, yaml: bool, language: Language, path: PathBuf) -> () =
        {
        let source = desk.source(toolset)?;
        let export = source.export(format, yaml)?;
        agree_to_keys_in_urls(job, &export).await?;
        desk.save_export(job, Some(&source), format, export.output, &path, Words(language)).await
    };

    preview_bulk(toolset: ToolsetId, ids: Vec<ToolId>, change: BulkChange) -> BulkPreview = desk.preview_bulk(toolset, &ids, &change);
    change_tools(toolset: ToolsetId, ids: Vec<ToolId>, change: BulkChange) -> () = desk.change_tools(toolset, &ids, &change);
    tool_texts(toolset: ToolsetId) -> Vec<TextRow> = desk.tool_texts(toolset);
    save_texts(edits: Vec<TextEdit>) -> () = desk.save_texts(&edits);
}
