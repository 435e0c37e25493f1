## The files of Vapi, Retell and ElevenLabs

voice-references = Some tools are not in the file, which has only their ids or those of what holds them: { $ids }. Get them from { $platform }, and import those too.
voice-other-tools = Tooldesk imports the { $platform } tools that call an HTTP endpoint of yours. These are of other types, and were left out: { $names }.
voice-type-misspelt = Its type is "{ $kind }". Write it as "{ $meant }".
voice-repeated = Imported once, though the file has them several times: { $names }.
voice-variables = The platform fills these variables during a conversation. Here they stay text, and test calls send them as written: { $names }.
voice-secret-unknown = The file only names these secrets: { $names }. If the toolset does not have one yet, set it among the tool's fixed values.
voice-credential = It authenticates with a credential that { $platform } stores. The reference is kept; for test calls, set the authentication and the secret here.
voice-not-sent = Kept for the export, but not sent by test calls: { $names }.
voice-required-undeclared = "{ $name }" is required, but is not among the properties.
voice-constant-type = The constant "{ $name }" is not of its type, { $kind }.
voice-vapi-no-server = It has no server, so Vapi calls the assistant's, the phone number's or the organisation's. Give it that URL to test it.
voice-vapi-assistant-server = It has no server of its own, so it got the assistant's.
voice-vapi-request-key = Its "{ $key }" was left out: an apiRequest tool has no such key in Vapi's API.
voice-elevenlabs-dashboard = It is in the dashboard's form. An export has the API's.
voice-elevenlabs-filter = Its response filter is kept for the export. Test calls show the whole reply.
voice-other-request = These tools were made for requests from { $from }. Requests from { $platform } are different, so their handlers must accept those.
voice-auth-there = The toolset's authentication is not in the export. In { $platform } it is a credential that the tool refers to.
voice-signature-lost = { $platform } will not sign its calls by this toolset's recipe.
voice-secret-to-set = An export holds no secret, so these stand in: { $names }. { $platform } does not know them. Replace each with its whole value, including any "Bearer ", or with a credential stored there.
voice-unsent = { $platform } cannot send these as this tool does, so its request will differ: { $names }.
voice-setting-lost = { $platform } has no place for { $setting ->
    [retries] the pauses between retries, or statuses that are not retried
    [strict] strict mode in a plain request
   *[execution] this execution mode or a retry window
}.
voice-no-url = { $platform } needs a whole URL, and this tool has none.
voice-method = { $platform } has no method { $method }.
voice-range = { $field } was written as { $value }, the nearest value that { $platform } takes.
voice-schema-narrowed = { $platform }'s parameters have no place for: { $keywords }. Bounds and defaults moved into the descriptions, and nothing holds the model to them.
voice-schema-as-it-is = The tool came from { $platform }, so its schema is written as it is. The types of that platform's SDK have no place for: { $keywords }.
voice-keys-left-out = These imported keys no longer fit the tool, and were left out: { $keys }.
voice-vapi-url-assumed = Arguments in the URL are written as variables and listed under "body". That Vapi fills them from there is assumed.
voice-retell-query-assumed = Retell does not publish where the arguments go when there is no body. Assumed: into the query.
voice-elevenlabs-described = ElevenLabs knows by its description that the model supplies a value, so parameters without one got their names.
formats-needs-http = It is a plain HTTP request, which this platform would put into an envelope. Import the file into an HTTP toolset too (--platform http).
formats-needs-envelope = It is called in { $platform }'s envelope. Import the file into a { $platform } toolset too (--platform { $name }).
