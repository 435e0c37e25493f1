## Values that a file leaves open

http-import-open = The file has no value for: { $names }. Each is an argument, and the example case lacks it. To send one value always, fix it in the tool's parameters.
http-import-dynamic = The file has these made anew for each request: { $names }. Here each is a required argument that says what it takes, and the example case has a sample.
http-import-dynamic-fixed = The file has a part of "{ $name }" made anew for each request. Here it is one sample, the same on every call.

## Postman collections

postman-no-method = The request has no method, so it is a GET, as in Postman.
postman-no-url = The request has no URL. Give the tool one.
postman-body-unknown = Postman has no body mode "{ $mode }", so the request was imported without a body.
postman-body-unsent = Postman does not send this request's body, which is switched off or not for this method. It was left out.
postman-body-untyped = The body has no Content-Type, so Postman sends it as text/plain. Tooldesk sends it as the JSON or the form that it looks like.
postman-disabled = Switched off in Postman, and left out: { $names }.
postman-slash-in-path = The value of "{ $name }" has a slash, which Postman leaves as it is and Tooldesk escapes. If the path needs it, write the value into the URL.
postman-connection = The request has its own "{ $setting }" setting, which Tooldesk's calls go without.
postman-scripts = { $count ->
        [one] One script was
       *[other] { $count } scripts were
    } left out: Tooldesk does not run them. Values that they set became arguments or empty secrets.
postman-request-script = In Postman a script runs before this request, and may change it. Calls go without those changes.
postman-folder-script = In Postman a script runs before each request of: { $names }. Calls go without what it changes.
postman-saved-replies = Saved example replies were left out: { $count }.
postman-settings = These settings of Postman's were left out: { $names }.
postman-empty-items = These items hold no request: { $names }.

## Their authentication

postman-token-by-hand = Tooldesk cannot get or make { $kind } tokens by these settings, and they were not kept. It sends the secret as a ready token: set or renew it yourself.
postman-auth-incomplete = These authentication settings were left out, because they have no value, are secret or have no place here: { $names }. Check the authentication before the first call.
postman-header-replaced = The request's own { $name } header was left out: its authentication replaces it, as in Postman.
postman-oauth-unused = Tooldesk does not use these OAuth 2 settings: { $names }.
postman-oauth-token = The saved access token was left out. Tooldesk gets its own.
postman-oauth-redirect = Tooldesk signs in with PKCE and a redirect to this computer, not to Postman's callback URL. The provider must allow that.

## Environments

postman-environment-alone = This is a Postman environment or globals file, which has values and no requests. Choose it together with its collection, or import the folder that has both.
postman-environment-wanted = If the missing values are in a Postman environment, export it and import it together with the collection.
postman-environments-too-many = There are more than { $limit } Postman environments and globals files. Choose those that you need.
postman-environment-used = Variables have the values of: { $names }.
postman-environment-unrelated = The requests use no variable of: { $names }.
postman-environments = The toolset gets these environments, each with its own variables and secrets: { $names }. Calls with no environment chosen have the values of "{ $first }".
postman-environment-differs = In "{ $name }" these tools do not send what the file does, since a value of it is missing or can be no variable here: { $tools }. To send exactly that, import it with the collection into a toolset of its own.
postman-environment-left-out = The environment "{ $name }" was left out: { $reason ->
        [host] it gives no host
        [path] its paths are not those of "{ $first }"
        [auth] its user name or OAuth settings are not those of "{ $first }"
       *[secrets] it would need several secrets where an environment has one
    }. Import it with the collection into a toolset of its own.
postman-environment-choose = Not every environment has its secrets, so those of "{ $first }" are kept for it alone. Choose an environment before you call.
