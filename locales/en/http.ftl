## Requests

http-method-invalid = "{ $method }" is not a method that Tooldesk sends. Use one like GET, POST, PUT, PATCH or DELETE.
http-base-url-missing = The URL is relative and the toolset has no base URL. Set one in the toolset's settings, or write the whole URL.
http-host-template = An argument cannot choose the host. Write the host out, and use an environment for other hosts.
http-url-undeclared = The URL needs "{ $name }", which is not a parameter. Add the parameter, or take it out of the URL.
http-url-doubled = In double braces "{ $name }" is sent as text. For the argument's value, write { "{" }{ $name }{ "}" }; for its value in braces, %7B{ "{" }{ $name }{ "}" }%7D.
http-path-argument-missing = The URL needs the argument "{ $name }". Give it a value.
http-path-argument-climbs = "{ $name }" cannot be empty, "." or "..": the call would go to another path. Give it another value.
http-client-header = Tooldesk sets { $name } itself, so a tool cannot. Use another header.
http-name-taken = The request already has "{ $name }" in that place. Give one of them another name.
http-no-body = "{ $name }" goes in the body, but the request has none. Choose a body, or another place.
http-binary-unplaced = The body is binary, but no argument is the whole body, so "{ $name }" would go into the URL. Give the file the place whole_body.
http-text-member = A text or binary body has no members, so it cannot hold "{ $name }". Make it the whole body, or choose another place.
http-fixed-unnamed = Give each fixed value a name.
http-fixed-not-beside-body = The platform writes the path and the body, so "{ $name }" cannot be sent there. Make it a header, a query member or a cookie.
http-whole-body-shared = One value is the whole body, so no other can go there. Move the others.
http-fixed-not-json = The fixed value "{ $name }" is not valid JSON. Correct it, or make it a string.
http-cookie-name = A cookie's name cannot have ";" or "=", as "{ $name }" does. Make a fixed value for each cookie.
http-not-in-url = "{ $name }" goes in the path, but the URL has no {"{"}{ $name }{"}"}. Write that into the URL, or choose another place.
http-url-has-argument = "{ $name }" is in the URL, so it cannot go to another place too. Take it out of the URL, or place it in the path.
http-style-misplaced = The style of "{ $name }" does not apply in its place. Choose one of that place's styles.
http-argument-undeclared = "{ $name }" has a place in the request, but is not a parameter. Check its spelling, or add the parameter.
http-key-unnamed = Enter the name under which the API key is sent.
http-recipe-missing = Calls are to be signed, but the toolset has no signing recipe. Choose one in the toolset's settings.

## Importing requests

http-import-host-unknown = The file gives "{ $name }" no value, so the host is unknown. Set the toolset's base URL.
http-import-variable-in-text = "{ $name }" has text around a variable that the file gives no value. The argument is the whole value, that text included: its description shows the form.
http-import-variable-in-query = The GraphQL query has a variable that the file gives no value. Write the value into the fixed "query", or pass it as a GraphQL variable.
http-import-body-in-file = The body comes from a file, which was not read. It is one argument, "body": describe it in the parameters.
http-import-auth-unknown = Tooldesk cannot authenticate by { $kind }, so calls go without it. Choose another way if the endpoint has one.
http-import-too-many = The request has more than { $limit } headers and parameters. Remove those that it does not need.
http-variables-too-large = With its variables filled in, the file is larger than { $limit } MiB. Use fewer variables.
