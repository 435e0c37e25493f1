## A value that its schema refuses

schema-value-missing = "{ $name }" is required. Give it a value.
schema-value-unknown = The schema has no "{ $name }". Remove it.
schema-value-type = Expected { $expected }, found { $found }.
schema-value-enum = Choose one of: { $options }.
schema-value-const = The value must be { $expected }.
schema-value-minimum = The value must be at least { $limit }.
schema-value-maximum = The value must be at most { $limit }.
schema-value-above = The value must be greater than { $limit }.
schema-value-below = The value must be less than { $limit }.
schema-value-multiple = The value must be a multiple of { $step }.
schema-value-short = The text is too short. Its least length is { $count }.
schema-value-long = The text is too long. Its greatest length is { $count }.
schema-value-few-items = Too few items. Give at least { $count }.
schema-value-many-items = Too many items. Give at most { $count }.
schema-value-few-properties = Too few properties. Give at least { $count }.
schema-value-many-properties = Too many properties. Give at most { $count }.
schema-value-repeated = Two items are the same. Remove one.
schema-value-pattern = The text does not match the pattern { $pattern }
schema-value-slow-pattern = The schema's pattern takes too long to check on this text. Simplify the pattern.
schema-value-format = The text is not a valid { $format }.
schema-value-forbidden = The schema allows no value here. Remove it.
schema-value-no-branch = The value fits none of the forms that the schema allows.
schema-value-many-branches = The value fits several forms of "oneOf", and must fit exactly one.
schema-value-name = The schema does not allow a property named { $name }.
schema-value-keyword = The value breaks the schema's "{ $keyword }" rule.
schema-value-unexplained = The arguments do not match the schema, and there are too many branches to say where. Try smaller arguments.

## A schema that does not compile

schema-invalid-type = { $value } is not a type. Use string, number, integer, boolean, array, object or null.
schema-invalid-required = "required" is a list of names, beside "properties". Name this property in its parent's list.
schema-invalid-tuple = A list under "items" is draft 7's spelling. Rename it "prefixItems".
schema-invalid-pattern = { $pattern } is not a valid regular expression, or is too large.
schema-invalid-keyword-type = "{ $keyword }" must be { $expected }, not { $found }.
schema-invalid-keyword = JSON Schema does not allow { $value } as "{ $keyword }".
schema-ref-missing = "{ $reference }" points at nothing in this schema. Correct it, or add the definition.
schema-ref-outside = "{ $reference }" points outside this schema, and is never fetched. Copy the definition into "$defs".
schema-ref-invalid = A "$ref", "$id" or "$schema" cannot be resolved: { $cause }
schema-ref-cycle = This schema refers to itself without describing anything in between. Point its "$ref" at another definition.
schema-ref-chain = More than { $limit } schemas refer to one another in a row. Shorten the chain.

## A flat list of strings, numbers and booleans

schema-scalars-unsupported = "{ $name }" is { $kind }, and this platform has only string, number and boolean. Pass it as JSON in a string, or split it up.
schema-scalars-root-union = This platform takes one flat list of parameters, so "{ $keyword }" cannot choose between several. Make a tool for each.
schema-scalars-nullable = This platform has no null, so "{ $name }" becomes optional.
schema-scalars-described = This platform keeps only the type of "{ $name }", so its description gains { $constraints }.

## The parameter list

schema-row-gone = That parameter has changed in the JSON Schema view. Try again.
schema-name-empty = A parameter needs a name.
schema-name-taken = There is already a parameter "{ $name }". Choose another name.
schema-choice-kind = The choice { $text } is not a value of type { $kind }, so no value could pass. Change or remove the choices first.
schema-typed-value = { $text } is not a value of type { $kind }.
parameter-name-breaks-url = This parameter is in the URL, so its name cannot have a brace, /, ? or #.
parameter-still-sent-as = The request still sends it as "{ $name }". To change that, edit "Sent as" under "Where values go".
parameter-field-sent-anew = A field inside a parameter is sent under its new name: the API will no longer get "{ $name }".
parameter-leaves-url = It goes from the URL too, which becomes { $url }
