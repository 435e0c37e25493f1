use tooldesk_core::formats::Format;
use tooldesk_vault::NameClash;

use crate::*;

fn key_of(desk: &Desk, id: &ModelId) -> Option<String> {
    desk.open_model(id).unwrap().key.map(|key| key.expose().to_owned())
}

#[tokio::test]
async fn a_key_stays_with_its_origin_and_a_choice_with_its_model() {
    let Bench { desk, model_id: id, model, api, root: _root, .. } = Bench::new().await;
    let edit = |url: &str| ModelForm { id: Some(id.clone()), ..form("Renamed", url, None) };
    desk.save_model(&edit(&format!("{}/other/v1", model.origin))).unwrap();
    assert_eq!(key_of(&desk, &id).as_deref(), Some(KEY));
    assert_eq!(desk.check_model(&edit(&api.origin)).unwrap().findings[0].message.code, "model-key-dropped");
    desk.save_model(&edit(&api.origin)).unwrap();
    assert_eq!(key_of(&desk, &id), None);

    assert_eq!(code(desk.save_model(&form("Renamed", &model.origin, None))), "model-label-taken");
    let second = desk.save_model(&form("Second", &model.origin, None)).unwrap();
    let picked = |label| desk.model_for_command_line(&job(false), label, || Ok(())).map(|open| open.model.id);
    assert_eq!((picked(None), picked(Some("Second"))), (Ok(id.clone()), Ok(second)));
    desk.vault().unwrap().write(|tx| tx.delete_model(&id)).unwrap();
    assert_eq!([code(picked(None)), code(picked(Some("Renamed")))], ["model-chosen-gone", "model-unknown"]);
    assert_eq!(code(desk.save_model(&edit(&api.origin))), "model-gone");
    assert!(model.paths().is_empty() && api.paths().is_empty());
}

#[tokio::test]
async fn a_backup_has_the_models_and_a_shared_toolset_has_none() {
    let bench = Bench::new().await;
    let (job, passphrase, path) = (job(true), "a backup's passphrase".into(), bench.root.path().join("backup"));
    let shared = bench.desk.back_up(&job, &path, &passphrase, Some(bench.toolset)).unwrap();
    assert_eq!((shared.models.len(), shared.secrets), (0, 1));
    bench.desk.back_up(&job, &path, &passphrase, None).unwrap();

    let other = Desk::new(Some(bench.root.path().join("other")), Some("another passphrase".into()));
    let restore = || other.restore(&job, other.open_backup(&job, &path, &passphrase).unwrap(), NameClash::Replace);
    let own = other.save_model(&form("Local", &bench.api.origin, None)).unwrap();
    restore().unwrap();
    let listed = other.models().unwrap();
    assert_eq!(Vec::from_iter(listed.models.iter().map(|it| &*it.model.label)), ["Local", "Local 2"]);
    assert_eq!((listed.chosen, key_of(&other, &bench.model_id).as_deref()), (Some(own), Some(KEY)));

    // The vault's own entry wins, and the backup's key does not follow it to another origin.
    other
        .save_model(&ModelForm { id: Some(bench.model_id.clone()), ..form("Moved", &bench.api.origin, None) })
        .unwrap();
    restore().unwrap();
    assert_eq!((other.models().unwrap().models.len(), key_of(&other, &bench.model_id)), (2, None));
}

#[tokio::test]
async fn a_key_in_a_definition_reaches_no_file_export_or_model() {
    let bench = Bench::new().await;
    let paste = |tool: &mut Tool| tool.description.en = format!("Use {KEY}");
    assert!(!bench.edit("find", paste).unwrap_err().to_string().contains(KEY));
    assert!(!fs::read_to_string(bench.root.path().join("shop.yaml")).unwrap().contains(KEY));

    // As if the description had come first.
    let vault = bench.desk.vault().unwrap();
    vault.write(|tx| tx.remove_model_key(&bench.model_id)).unwrap();
    bench.edit("find", paste).unwrap();
    let export = || bench.desk.source(bench.toolset).unwrap().export(Format::Tooldesk, true).map(drop);
    bench.desk.set_model_key(&bench.model_id, &"input_schema".into()).unwrap();
    export().unwrap();
    bench.desk.set_model_key(&bench.model_id, &KEY.into()).unwrap();
    assert!(!export().unwrap_err().to_string().contains(KEY));
    assert_eq!(code(bench.ask().await), "chat-secret-in-tool");
    assert!(bench.model.paths().is_empty());
}

#[tokio::test]
async fn a_prompt_that_holds_a_secret_is_not_sent() {
    let bench = Bench::new().await;
    for (text, system) in [(TOKEN, ""), ("Hello", KEY)] {
        let prompt = ModelPrompt { text: text.into(), system: system.into() };
        let tried = bench.desk.try_prompt(&job(true), bench.toolset, &bench.model_id, prompt, None).await;
        assert_eq!(code(tried), "trials-secret-in-prompt");
    }
    assert!(bench.model.paths().is_empty());
}

#[tokio::test]
async fn the_keys_of_several_models_are_masked_after_a_restart_and_a_change() {
    const SECOND: &str = "sk-second-0123456789abcdef";
    const CHANGED: &str = "sk-changed-0123456789abcdef";
    let bench = Bench::new().await;
    let second = bench.desk.save_model(&form("Second", &bench.model.origin, Some(SECOND))).unwrap();
    let hidden_after_restart = || {
        let desk = Desk::new(Some(bench.root.path().join("vault")), Some("a test passphrase".into()));
        let masker = desk.source(bench.toolset).unwrap().masker().unwrap();
        [KEY, SECOND, CHANGED].map(|key| masker.mask(key) != key)
    };
    // The first makes the fingerprints, and the second reads them.
    assert_eq!([hidden_after_restart(), hidden_after_restart()], [[true, true, false]; 2]);
    bench.desk.set_model_key(&second, &CHANGED.into()).unwrap();
    assert_eq!([hidden_after_restart(), hidden_after_restart()], [[true, false, true]; 2]);
}
