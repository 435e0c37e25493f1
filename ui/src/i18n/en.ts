export default import.meta.glob<string>(
  ["../../../locales/en/*.ftl", "../../../src-tauri/crates/core/src/platforms/*/en.ftl", "../**/en.ftl"],
  {
    query: "?raw",
    import: "default",
    eager: true,
  },
);
