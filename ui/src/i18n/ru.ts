export default import.meta.glob<string>(
  ["../../../locales/ru/*.ftl", "../../../src-tauri/crates/core/src/platforms/*/ru.ftl", "../**/ru.ftl"],
  {
    query: "?raw",
    import: "default",
    eager: true,
  },
);
