use serde_json::json;
use tooldesk_core::{export::ExportOutput, formats::Format, import::InputFile, platforms::PlatformId};

use crate::{codes, export, import, names_in, read};

const CONFIG: &str = "\
uuid: 0b9f6f0e-5a0c-4f4e-9d55-3f1c2a7b8e90
langcode: de
status: false
dependencies:
  module:
    - tool_content
third_party_settings:
  mcp_server_oauth:
    authentication_mode: required
    scopes: {  }
_core:
  default_config_hash: Zq3-x_9f
id: load_node
tool_id: 'tool_content:entity_load'
description: 'Loads one node, by the editor''s handle.'
weight: 10
";

fn files(bundle: &tooldesk_core::model::Bundle) -> Vec<(String, String)> {
    let ExportOutput::Files(files) = export(bundle, Format::Drupal).output else { panic!("Drupal's export is files") };
    files.into_iter().map(|file| (file.name, file.text)).collect()
}

#[test]
fn a_config_comes_back_byte_for_byte_with_its_unknown_keys() {
    let bundle = import(CONFIG);
    let tool = &bundle.tools[0].tool;
    assert_eq!(
        (bundle.toolset.platform, tool.enabled, &*tool.drupal.tool_id),
        (PlatformId::Drupal, false, "tool_content:entity_load")
    );
    assert_eq!(
        files(&bundle),
        [("mcp_server_tool_bridge.mcp_tool_config.load_node.yml".to_owned(), CONFIG.to_owned())]
    );

    let through_toolset_file = import(crate::text_of(&export(&bundle, Format::Tooldesk)));
    assert_eq!(files(&through_toolset_file)[0].1, CONFIG);
}

#[test]
fn an_id_that_drupals_form_refuses_is_skipped_not_renamed() {
    let ids = ["fine", "Upper", "with-dash", &"a".repeat(55), &"a".repeat(54)];
    let imported = read(&ids.map(|id| format!("---\nid: {id}\ntool_id: x\n")).concat()).unwrap().imported;
    assert_eq!(imported.tools.len(), 2);
    let skipped: Vec<_> = imported.skipped.iter().map(|skipped| (&*skipped.name, &*skipped.reason.code)).collect();
    assert_eq!(skipped, [ids[1], ids[2], ids[3]].map(|id| (id, "formats-drupal-id")));
}

#[test]
fn tools_from_elsewhere_get_valid_ids_and_are_told_to_name_a_plugin() {
    let bundle = import(json!([{"name": "Load-Node", "description": "Loads", "parameters": {}}]));
    let expected = "langcode: en\nstatus: true\ndependencies: {  }\nid: load_node\ntool_id: ''\ndescription: Loads\n";
    assert_eq!(files(&bundle)[0].1, expected);
    assert_eq!(codes(&export(&bundle, Format::Drupal).findings), ["formats-renamed", "formats-drupal-no-plugin"]);
}

#[test]
fn a_config_folder_gives_only_the_bridges_files_and_survives_a_broken_one() {
    let ours = |id: &str| format!("mcp_server_tool_bridge.mcp_tool_config.{id}.yml");
    let listed = vec!["system.site.yml".to_owned(), ours("b"), ".htaccess".to_owned(), ours("a")];
    assert_eq!(tooldesk_core::import::worth_reading(listed), [ours("a"), ours("b")]);

    let inputs = [InputFile { name: "a.yml", text: "id: [" }, InputFile { name: "b.yml", text: CONFIG }];
    let stored = crate::untraced(&import("id: a\ntool_id: x\n"));
    let target = tooldesk_core::import::ImportTarget { held: Some(&stored), prune: true, ..crate::new_toolset() };
    let plan =
        tooldesk_core::import::plan(tooldesk_core::import::read(&inputs, None).unwrap().remove(0), &target).unwrap();
    assert_eq!((&*plan.skipped[0].name, plan.absent.len()), ("a.yml", 0));
    assert_eq!(names_in(&crate::bundle_of(plan)), ["load_node"]);
}
