compatibility-title = Compatibility
compatibility-about = What your platform and each model vendor would make of this tool as it stands in the form. “Accepted on export” means that an export rewrites it into something they take. Nobody is called.
compatibility-own = this toolset's platform
compatibility-warnings = { $count ->
    [one] { $count } warning
   *[other] { $count } warnings
}
compatibility-problems = { $count ->
    [one] { $count } problem
   *[other] { $count } problems
}
compatibility-refused-by = Would be refused by { $names }
compatibility-on-export = On export: { $change }
compatibility-gemini = These rules are for "parameters". Gemini's "parametersJsonSchema" takes more of JSON Schema, but exactly what is not published.
compatibility-basis = Rule: { $basis }
compatibility-effects = What it does to the other verdicts
compatibility-no-effects = It changes no other verdict.
compatibility-becomes = becomes
compatibility-fix = Show fix
compatibility-fix-all = Show all fixes ({ $count })
compatibility-fix-all-about = Every safe fix for { $label }, together.
compatibility-fix-title = Fix the schema
compatibility-apply = Apply
compatibility-applied = The fix is in the form. Save to keep it.
compatibility-advice = Advice
compatibility-advice-all = Show all advice
compatibility-look-alikes = Tools that look alike
compatibility-as-saved = Tools are compared as they were last saved.
compatibility-open = Open { $name }
