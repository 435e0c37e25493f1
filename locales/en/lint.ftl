## Advice

lint-no-description = There is no description. The model chooses tools by it: say what this one does and when to use it.
lint-no-parameter-description = "{ $name }" has no description. Tell the model what to put in it.
lint-arguments-not-object = A tool's arguments are always an object. Set "type" to "object" and make this a property of it.
lint-required-unknown = "{ $name }" is required, but there is no such property. Define it, or take it out of "required".
lint-default-refused = The default { $value } is refused by its own schema. Change one of them.
lint-enum-refused = The enum value { $value } is refused by its own schema, so it can never be sent. Change one of them.
