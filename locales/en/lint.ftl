## Advice

lint-no-description = There is no description. The model chooses tools by it: say what this one does and when to use it.
lint-no-parameter-description = "{ $name }" has no description. Tell the model what to put in it.
lint-arguments-not-object = A tool's arguments are always an object. Set "type" to "object" and make this a property of it.
lint-required-unknown = "{ $name }" is required, but there is no such property. Define it, or take it out of "required".
lint-keyword-slip = JSON Schema has no keyword "{ $keyword }", so it does nothing. Did you mean "{ $meant }"?
lint-default-refused = The default { $value } is refused by its own schema. Change one of them.
lint-enum-refused = The enum value { $value } is refused by its own schema, so it can never be sent. Change one of them.

## What a target refuses

lint-target-unknown = There is no target "{ $name }". Use one of: { $known }.
lint-name-start = The name must start with a letter or an underscore.
lint-root-type = The schema must say "type": "object" at its root.
lint-root-combinator = { $target } refuses "{ $keyword }" at the root. Move it into a property, or make a tool for each form.
lint-array-items = { $target } refuses an array without "items". Say what its items are.
lint-keyword = { $target } does not take "{ $keyword }".
lint-old-draft = This form of "{ $keyword }" is from an older draft, and is not valid in JSON Schema 2020-12.
lint-type-case = JSON Schema writes types in lower case.
lint-nullable = "nullable" is OpenAPI's keyword, and JSON Schema ignores it. Add "null" to the type.
lint-strict-open = In strict mode every object needs "additionalProperties": false.
lint-strict-optional = In strict mode every property is required, and "{ $name }" is not.
lint-strict-inner-ref = This "$ref" points at a property, so it changes when strict mode makes that nullable. Point it into "$defs".
lint-strict-shared-union = Strict mode closes each object by itself, so "{ $keyword }" cannot sit beside "properties". Repeat them in each branch.
lint-strict-levels = Strict mode allows { $limit } levels of objects, and this one is deeper. Flatten it.
lint-strict-properties = Strict mode allows { $limit } properties in all, and the schema has { $found }.
lint-strict-enum-values = Strict mode allows { $limit } enum values in all, and the schema has { $found }.
lint-gemini-recursive = Gemini's "parameters" has no "$ref", and this one cannot be written out: it is recursive, broken or too large.
lint-gemini-types = Gemini takes one type, not a list.
lint-gemini-enum = Gemini takes only strings in "enum".
lint-gemini-boolean-schema = Gemini does not take true or false as a schema.

## Rewrites, made by a fix or an export

lint-fix-root-type = The root becomes "type": "object".
lint-fix-items-any = The array gets "items" that allows any value.
lint-fix-items-string = The array names no type for its items, so they become strings.
lint-fix-old-draft = "{ $keyword }" is written as in JSON Schema 2020-12.
lint-fix-type-case = The type is written in lower case.
lint-fix-nullable = "nullable" becomes a type that allows null.
lint-fix-one-of = "oneOf" becomes "anyOf".
lint-fix-tuple = Each position of the tuple takes any of its item types.
lint-fix-remove = "{ $keyword }" is left out.
lint-fix-describe = "{ $keyword }" moves into the description, where it is no longer enforced.
lint-fix-fold = "{ $keyword }" is written out in place.
lint-fix-flatten = The branches of "{ $keyword }" merge into one object, so the choice between them is no longer enforced.
lint-fix-close = The object gets "additionalProperties": false.
lint-fix-close-map = The object gets "additionalProperties": false, so the model cannot send keys of its own choosing in it.
lint-fix-optional = "{ $name }" becomes required and nullable: the handler gets null when the model has no value.
lint-fix-respell = "{ $keyword }" is written as "{ $known }".
lint-fix-types = The list of types is written with "anyOf" and "nullable".
lint-fix-enum-null = The null in "enum" becomes "nullable".
lint-fix-boolean-schema = A schema of true becomes an empty one, and a property of false is left out.
lint-fix-json-in-string = It becomes a string whose description says what JSON goes in. The handler must parse it.

## The command line

lint-cli-verdict = { $ok ->
        [true] accepted
       *[false] refused
    } (errors: { $errors }, warnings: { $warnings })
lint-cli-rewrite = { $safe ->
        [true] fix:
       *[false] on export:
    }
lint-cli-diff = The schema of { $tool } with its fixes for { $target }:
lint-cli-only-own = Only { $platform } decides the exit code. Add --target NAME to be judged by another, and to see its fixes as a diff.
