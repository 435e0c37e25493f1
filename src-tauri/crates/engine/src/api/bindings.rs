//! Collects the TypeScript for every type that a command takes or gives.

use std::{any::type_name, collections::BTreeMap};

use ts_rs::{Config, TS, TypeVisitor};

pub struct Bindings {
    config: Config,
    /// By TypeScript name: the Rust type and its declaration.
    types: BTreeMap<String, (&'static str, String)>,
    commands: BTreeMap<&'static str, String>,
}

impl TypeVisitor for Bindings {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        // Containers and primitives have no declaration.
        if T::output_path().is_none() {
            return;
        }
        let (name, rust) = (T::ident(&self.config), type_name::<T::WithoutGenerics>());
        if let Some((known, _)) = self.types.get(&name) {
            assert_eq!(*known, rust, "two types are named {name}: rename one of them");
            return;
        }
        let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        self.types.insert(name, (rust, declaration));
        T::visit_dependencies(self);
    }
}

impl Bindings {
    pub(super) fn new() -> Self {
        // Ids, versions and times all stay far below 2^53.
        let config = Config::new().with_large_int("number");
        let mut bindings = Self { config, types: BTreeMap::new(), commands: BTreeMap::new() };
        bindings.visit::<(tooldesk_core::Problem, crate::Question, crate::Answer, crate::Notice)>();
        bindings.visit::<tooldesk_core::diff::DiffLine>();
        bindings
    }

    pub(super) fn name_of<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&self.config)
    }

    pub(super) fn command<Reply: TS + 'static>(
        &mut self,
        name: &'static str,
        docs: &[&str],
        arguments: &[(&str, String)],
    ) {
        assert!(!self.commands.contains_key(name), "two commands are named {name}");
        let members: Vec<_> = arguments.iter().map(|(name, kind)| format!("{name}: {kind}")).collect();
        let arguments = if members.is_empty() {
            "Record<string, never>".to_owned()
        } else {
            format!("{{ {} }}", members.join("; "))
        };
        let docs = if docs.is_empty() { String::new() } else { format!("  /**{} */\n", docs.concat()) };
        let line = format!("{docs}  {name}: {{ args: {arguments}; result: {} }};\n", self.name_of::<Reply>());
        self.commands.insert(name, line);
    }

    pub(super) fn finish(self) -> String {
        let types: Vec<_> = self.types.into_values().map(|(_, declaration)| declaration).collect();
        format!(
            "// Generated from the engine's commands. To update: UPDATE_BINDINGS=1 cargo test --workspace --test bindings\n\n\
             export type Commands = {{\n{}}};\n\n{}",
            self.commands.into_values().collect::<String>(),
            types.join("\n")
        )
    }
}
