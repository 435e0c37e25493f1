compatibility-title = Compatibility
compatibility-about = What your platform and each model vendor would make of this tool as it stands in the form. Tooldesk applies their published rules and calls nobody.
compatibility-own = this toolset's platform
compatibility-accepts = accepted
compatibility-warns = { $count ->
    [one] accepted, { $count } warning
   *[other] accepted, { $count } warnings
}
compatibility-refuses = { $count ->
    [one] { $count } problem
   *[other] { $count } problems
}
compatibility-refused-by = Would be refused by { $names }
compatibility-on-export = On export: { $change }
compatibility-gemini = These rules are for "parameters". Gemini's "parametersJsonSchema" takes more of JSON Schema, but exactly what is not published.
compatibility-fix = Show fix
compatibility-fix-all = Show all fixes ({ $count })
compatibility-fix-all-about = Every safe fix for { $label }, together.
compatibility-fix-title = Fix the schema
compatibility-apply = Apply
compatibility-applied = The fix is in the form. Save to keep it.
