## What a name stands for

names-toolset = { $value }
names-environment = { $value }, on { $from }
names-capture = captured by { $from }
names-elsewhere = has a value only on { $from }
names-undefined = not defined, so sent as text
names-in-key = in a key, so sent as text
names-list = Variables
names-count = { $number } of { $all }
names-none = There are no variables yet. Add them in the toolset’s settings.

## Their rows in the settings

form-variables = Variables
names-hint = Write { "{{name}}" } in a URL, a fixed value, an id or a case. Exports and a linked file hold these values in plain text, so make a key a protected value instead.
names-of-environment = Its variables
names-add = Add a variable
names-own = Its own { $name }
names-name = Name of the variable
names-name-placeholder = name
names-name-refused = Give the variable a name of its own, which starts with a letter.
names-type = Type of the variable { $name }
names-value = Value of the variable { $name }
names-value-placeholder = value
names-remove = Remove the variable { $name }
