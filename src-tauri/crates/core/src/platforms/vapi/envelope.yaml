envelope:
  body:
    message:
      timestamp: "{timestamp.milliseconds}"
      type: tool-calls
      toolCallList:
        - {id: "{id}", type: function, function: {name: "{tool}", arguments: "{arguments}"}}
      toolWithToolCallList:
        - type: function
          function: {name: "{tool}"}
          toolCall: {id: "{id}", type: function, function: {name: "{tool}", arguments: "{arguments}"}}
      call:
        id: "{ids.call_id}"
        orgId: "{ids.org_id}"
        assistantId: "{ids.assistant_id}"
        type: webCall
        status: in-progress
        createdAt: "{timestamp.iso8601}"
        updatedAt: "{timestamp.iso8601}"
  rows: {list: /results, id: /toolCallId}
  result: /result
  error: /error
  success: [200]
# The defaults of an HMAC credential. The unit of its timestamp is not published.
signing:
  headers:
    - {name: x-timestamp, value: "{timestamp}"}
    - {name: x-signature, value: "{signature}"}
  signed: "{timestamp}.{body}"
  timestamp: milliseconds
  assumed: true
