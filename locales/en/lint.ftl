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
lint-strict-levels = Strict mode allows { $limit } levels of objects, and this one is deeper. Flatten it.
lint-strict-properties = Strict mode allows { $limit } properties in all, and the schema has { $found }.
lint-strict-enum-values = Strict mode allows { $limit } enum values in all, and the schema has { $found }.
lint-gemini-recursive = Gemini's "parameters" has no "$ref", and this one cannot be written out: it is recursive, broken or too large.
lint-gemini-types = Gemini takes one type, not a list.
lint-gemini-enum = Gemini takes only strings in "enum".
lint-gemini-empty-enum = Gemini refuses an empty string in "enum".
lint-gemini-not-object = Gemini takes "{ $keyword }" only on an object.
lint-gemini-untyped = This schema has no "type", which Gemini on Vertex AI refuses. Say what it holds.
lint-strict-characters = Strict mode allows { $limit } characters in all the names and allowed values, and the schema has { $found }.
lint-strict-long-enum = In strict mode an "enum" of over { $values } values may have { $limit } characters, and this one has { $found }.
lint-anthropic-unkept = Anthropic's SDK does not keep "{ $keyword }" here for strict mode.
lint-anthropic-all-of = Strict mode closes each part of "allOf" by itself, and takes few of its forms. Write it as one schema.
lint-anthropic-recursive = Anthropic's strict mode refuses a schema that contains itself. Limit its depth, or do without strict mode.
lint-anthropic-limit = { $what ->
        [tools] Anthropic allows { $limit } strict tools in one request, and there are { $found }.
        [optional] Anthropic allows { $limit } optional parameters in all the strict tools of one request, and there are { $found }.
       *[unions] Anthropic allows { $limit } parameters of several types in all the strict tools of one request, and there are { $found }.
    }
lint-tool-count = { $basis ->
        [sdk] The model gets { $count } tools, and the SDK of { $vendor } says that one request takes at most { $limit }.
       *[reported] The model gets { $count } tools, and users report that { $vendor } refuses a request with more than { $limit }.
    } Disable some, or split the toolset.
lint-look-alike = A model may take { $tool } for { $other }: { $only_in ->
        [en] in English they have
        [ru] in Russian they have
       *[none] they have
    } { $how ->
        [same] the same
       *[near] nearly the same
    } description and parameters. Say in each when to use it.
lint-mcp-property = Each property must be a schema object, or the official client refuses the whole list of tools.
lint-mcp-header-token = "x-mcp-header" must be the name of an HTTP header, with no spaces or separators.
lint-mcp-header-place = "x-mcp-header" belongs only on a string, integer or boolean property, outside arrays, unions and definitions.
lint-mcp-header-repeated = Another property already has the header "{ $name }".
lint-argument-name = { $start ->
        [true] { $target } refuses the argument name "{ $name }". It takes up to { $limit } characters ({ $letters }), with no digit first.
       *[false] { $target } refuses the argument name "{ $name }". It takes up to { $limit } characters ({ $letters }).
    }
lint-boolean-schema = { $target } does not take true or false as a schema.
lint-untyped = { $target } needs a "type" here.
lint-no-properties = { $target } refuses an object without "properties".
lint-properties-list = "properties" must be an object, not a list.
lint-required-list = "required" must be a list of names, beside "properties".
lint-required-undeclared = { $target } refuses "{ $name }" in "required", because this schema has no such property.
lint-format = { $target } does not take the format "{ $format }". It knows { $known }.
lint-pattern = { $target } refuses { $construct } in a pattern.
lint-ref-siblings = { $target } does not take other keywords beside "$ref": { $keywords }.
lint-ref-not-pointer = { $target } takes only a "$ref" that points inside this schema, such as "#/$defs/name".
lint-union-siblings = { $target } does not take these keywords beside "{ $keyword }": { $keywords }.
lint-imported-names = Arguments renamed so that every model vendor takes them: { $count }, such as "{ $old }" to "{ $new }". The request keeps the API's own names.
lint-export-too-large = In this format the tools would take more than { $limit } MiB. Export a toolset with fewer of them.
lint-more = More findings like these, not listed: { $count }.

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
lint-fix-mention = "{ $keyword }" moves into the description.
lint-fix-type = The schema gets the type that it implies: { $kind }.
lint-fix-any-string = The schema takes any value, and becomes a string.
lint-fix-no-properties = The object gets empty "properties".
lint-fix-required-list = The name goes into the object's "required" list.
lint-fix-declare = "{ $name }" becomes a string property.
lint-fix-unrequire = "{ $name }" is no longer required.
lint-fix-wrap-ref = The "$ref" moves into an "anyOf" of its own.
lint-fix-spread = What stands beside "{ $keyword }" moves into its branches.
lint-fix-split-types = The list of types is written with "anyOf".
lint-fix-mcp-property = The schema is written as an object that means the same.
lint-fix-argument-name = The argument "{ $old }" becomes "{ $new }". Whatever receives the model's call must map it back.
lint-fix-tool-name = The tool becomes "{ $name }", with a suffix if that name is taken.
lint-fix-json-schema = The whole schema goes in "parametersJsonSchema", which is assumed to take it.
lint-fix-with-others = The other rewrites do away with this.
lint-fix-json-in-string = It becomes a string whose description says what JSON goes in. The handler must parse it.

## The command line

lint-standing = { $standing ->
        [as_it_is] accepted as it is
        [on_export] accepted on export
       *[refused] refused
    }
lint-basis = { $basis ->
        [docs] documented
        [sdk] from its SDK
       *[reported] reported by users
    }
lint-cli-counts = (errors: { $errors }, warnings: { $warnings })
lint-cli-tools = tools as they are: { $as_it_is }, on export: { $on_export }, refused: { $refused }
lint-cli-effect = With these fixes, { $target } goes from "{ $before }" to "{ $after }".
lint-cli-no-effect = These fixes change no other verdict.
lint-cli-rewrite = { $safe ->
        [true] fix:
       *[false] on export:
    }
lint-cli-diff = The schema of { $tool } with its fixes for { $target }:
lint-cli-only-own = Only { $platform } decides the exit code. Add --target NAME to be judged by another, and to see its fixes as a diff.
