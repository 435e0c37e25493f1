senler-title-missing = Senler requires the name in { $language ->
        [ru] Russian
       *[en] English
    }.
senler-description-missing = Senler requires the short description in { $language ->
        [ru] Russian
       *[en] English
    }.
senler-response-description-missing = Add the response description in { $language ->
        [ru] Russian
       *[en] English
    } too, or leave both empty.
senler-timeout = Senler has no timeout of { $seconds } s. Choose 10, 30, 60 or 120.
senler-retry-missing = A queued mode needs a retry window. Choose 5 minutes, 3 hours or 1 day.
senler-one-instance = There are several instances, but an agent can add this tool only once.
senler-instance-id = Give this instance an id of its own.
senler-private-key = Give each protected value a key of its own.
senler-recipe-assumed = Senler does not publish its signing rule, so this signature is assumed. Confirm it with the signature doctor.
senler-no-instance = The tool is configurable but has no instance, so configuration and private_data are empty. Add an instance.
senler-background = In a background operation the agent does not wait, and the model reads nothing.
senler-failure-assumed = Senler does not publish which failures it retries or how it words them. Assumed: network failures, timeouts, 408, 429 and 5xx are retried.

## The window

doctor-capture-senler = Point a tool’s handler URL at a server that logs raw requests, and have the agent call it once. The paste is not stored.
platform-about-senler = An application’s agent tools: signed webhooks, sent at once or queued with retries.
form-texts-senler = What people see
form-title-senler = Name
form-description-senler = Short description
form-agent_description-senler = Technical description for the agent
form-agent_description-hint-senler = The model reads this instead of the Russian short description. Users do not see it.
form-url-senler = Handler URL
form-timeout-senler = HTTP attempt timeout
form-help-senler =
    One secret signs every webhook of the application. Verify the signature before you act.
    A retry sends the same event_id again: use it to make an action happen only once.
    Keep protected values out of logs and replies.
