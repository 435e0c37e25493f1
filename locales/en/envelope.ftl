## An envelope

envelope-placeholder = { $name } is not a placeholder of the body. There are: { $known }.
envelope-unquoted = YAML reads { $name } without quotes as an object. Write "{ $name }".
envelope-placeholder-in-key = A key cannot hold a placeholder, and this object has one with { $name }.
envelope-object-in-text = { $name } is an object, so it must be the whole string. For the arguments as text, write {"{"}arguments_text{"}"}.
envelope-id-missing = The body sends the id "{ $key }", which the toolset does not have. Add it to the ids.
envelope-no-arguments = The body has no place for the arguments. Put "{"{"}arguments{"}"}" or "{"{"}arguments_text{"}"}" in it.
envelope-rows-need-id = Rows are matched by the call's id, so the body needs "{"{"}id{"}"}".
envelope-pointer = "{ $pointer }" is not a JSON pointer. Write it like { $example }.
envelope-error-is-result = The result is in the same place as the error, or inside it, so every call would fail.
envelope-success-status = { $status } is not a success. Name statuses from 200 to 299.
envelope-retry-limit = A call can have { $count } retries, each after a pause of up to { $seconds } s.
envelope-no-characters = The model would read nothing. Leave this out for no limit.
envelope-no-content-type = Name a content type, like application/json.
envelope-variant-unknown = This platform's envelope has no variant "{ $name }". There are: { $known }.
envelope-too-large = With its values filled in, the body would be over { $limit } MiB.
retries-too-many = No more than { $count } retries are possible.
call-batch-apart = { $first } and { $other } differ in their URL or in being async, so they need separate requests.
call-batch-one-tool = The body's list of calls has no {"{"}tool{"}"}, so { $first } and { $other } need separate requests.

## A reply

envelope-reply-not-json = The reply is not JSON, so no result can be read from it.
envelope-reply-not-list = The reply is not a list of rows.
envelope-result-missing = The reply has nothing at { $pointer }, where the model's text is read.
envelope-result-elsewhere = The reply has "{ $key }", but nothing at { $pointer }, where the model's text is read.
envelope-error-empty = The reply has { $value } at { $pointer }, which counts as an error. For a success, send null there or leave it out.
envelope-status-ignored = The platform ignores a reply with status { $status }. Answer with { $wanted }.
envelope-rows-ignored = The platform reads no rows from a reply with status { $status }. Report a call's failure as an error in its row, with status { $wanted }.
envelope-rows-missing = The reply has no list at { $pointer }. Return one there, with a row for each call.
envelope-row-missing = No row has the id { $id } at { $pointer }, so this call has no result. Copy each call's id into its row.
envelope-row-doubled = Several rows have the id { $id }. The first was read.
envelope-row-stray = A row has the id { $id }, which no call has, so it is ignored.
envelope-row-without-id = A row has no id at { $pointer }, so it is ignored.
envelope-cut = The model reads only the first { $limit } characters of this result.
envelope-wording-assumed = { $platform } does not publish how it tells the model of a failed request, so that wording is assumed.
