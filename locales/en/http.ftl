## Requests

http-method-invalid = "{ $method }" is not a method that Tooldesk sends. Use one like GET, POST, PUT, PATCH or DELETE.
http-body-multipart = This operation takes a multipart body, which Tooldesk cannot send. If the endpoint also takes JSON or a form, choose that.
http-body-binary = This operation takes a file as its body, which Tooldesk cannot send. If the endpoint also takes JSON or text, choose that.
http-base-url-missing = The URL is relative and the toolset has no base URL. Set one in the toolset's settings, or write the whole URL.
http-host-template = An argument cannot choose the host. Write the host out, and use an environment for other hosts.
http-url-undeclared = The URL needs "{ $name }", which is not a parameter. Add the parameter, or take it out of the URL.
http-path-argument-missing = The URL needs the argument "{ $name }". Give it a value.
http-path-argument-climbs = "{ $name }" cannot be empty, "." or "..": the call would go to another path. Give it another value.
http-client-header = Tooldesk sets { $name } itself, so a tool cannot. Use another header.
http-name-taken = The request already has "{ $name }" in that place. Give one of them another name.
http-no-body = "{ $name }" goes in the body, but the request has none. Choose a body, or another place.
http-text-member = A text body has no members, so it cannot hold "{ $name }". Make it the whole body, or choose another place.
http-whole-body-shared = One argument is the whole body, so no other can go there. Move the others.
http-fixed-place = The fixed value "{ $name }" must go in a header, the query, a cookie or the body.
http-fixed-unnamed = Give each fixed value a name.
http-key-unnamed = Enter the name under which the API key is sent.
http-recipe-missing = Calls are to be signed, but the toolset has no signing recipe. Choose one in the toolset's settings.
