#[test]
fn the_generated_types_are_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../ui/src/api/generated.ts");
    let current = tooldesk_engine::api::typescript();
    if std::env::var_os("UPDATE_BINDINGS").is_some() {
        std::fs::write(path, &current).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(committed == current, "run: UPDATE_BINDINGS=1 cargo test --workspace --test bindings");
}
