## Reading text

formats-empty = There is nothing to read: the text is empty.
formats-too-large = The input is larger than { $limit } MiB. Split it, or keep only the tools that you need.
formats-yaml-invalid = Invalid YAML at line { $line }, column { $column }: { $cause }.
formats-yaml-alias-cycle = The YAML alias at line { $line }, column { $column } points to a value that contains it. Use $ref for recursion.
formats-yaml-aliases-too-large = With its YAML aliases expanded, the file is larger than { $limit } MiB. Use fewer aliases.
formats-yaml-complex-key = The YAML key that ends at line { $line }, column { $column } is a list or a mapping. If it is a template in braces, put it in quotes.
formats-yaml-duplicate-key = The YAML key "{ $key }" appears a second time, near line { $line }. Remove one, or separate the documents with ---.
formats-yaml-merge = The YAML merge key (<<) near line { $line }, column { $column } needs a mapping or a list of mappings.

## Entries

formats-not-toolset-file = This is not a toolset file: it has no "tooldesk" key. Make one from it with: tooldesk convert FILE --format tooldesk
formats-version = The toolset file has version { $version }, and this Tooldesk reads version { $known }. Update Tooldesk, or correct the "tooldesk" key.
formats-name-repeated = The file has two tools named "{ $name }". Rename one.
formats-unknown-key = Unknown key { $place }. The keys here are: { $known }.
formats-key-missing = The key { $place } is missing or empty. Add it.
formats-wrong-type = { $place } must be a JSON { $expected }, but is { $found }.
formats-bad-value = { $place } has a value that Tooldesk cannot use: { $cause }.
formats-entry-not-object = A tool must be a JSON object, but this entry is { $found }.
formats-entry-nameless = The entry has no name. Add one.
