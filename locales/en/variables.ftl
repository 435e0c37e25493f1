variable-name-invalid = "{ $name }" cannot be a variable's name. Use letters, digits, _ and -, and start with a letter or _.
variable-undefined = The variable "{ $name }" has no value here, so { "{{" }{ $name }{ "}}" } stays as text.
variable-elsewhere = { "{{" }{ $name }{ "}}" } stays as text: it has a value only in { $environments }. Choose that environment, or give the toolset a value too.
variable-host-undefined = The URL's host comes from the variable "{ $name }", which has no value here. Define it, or choose an environment that does. A captured value cannot give a host.
variable-not-host = The variable "{ $name }" stands in a URL's host, so its value can have only letters, digits, dots, hyphens and a port. For a whole address, put it at the start of the URL.
variable-climbs = The variable "{ $name }" cannot be empty, "." or ".." in a path: the call would go to another path. Give it another value.
variable-in-header = The variable "{ $name }" has a line break or control character, which the header { $header } cannot carry.
variable-too-large = With "{ $name }", the variables' values come to more than { $limit } MiB in one place.
variable-option-form = "{ $text }" does not set a variable. Write NAME=VALUE, like --var tenant=acme.
variable-option-unused = Nothing in this toolset uses { "{{" }{ $name }{ "}}" }, so --var { $name } changes nothing.
environment-empty = The environment "{ $name }" changes nothing. Give it an address, like http://localhost:3000, or variables.
environment-origin-and-base = The environment "{ $name }" has both origin and base_url. Keep one: base_url also gives the host.
variable-option-masked = This call had a secret in --var { $name }, which history does not keep. Give that --var again.
variable-option-own-file = A toolset file keeps its variables as they are, so --var would change nothing in it.
variable-exported = This format has no variables, so it has the values of { $names }.
variable-exported-lent = Only environments give a value to { $names }, so the export has that of the first. For another, give the toolset a value, or use --var.
variable-exported-captured = Only cases give a value to { $names }, so the export has the name in braces. Give the toolset a value, or use --var.
