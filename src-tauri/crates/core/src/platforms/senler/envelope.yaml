envelope:
  body:
    event_id: "{id}"
    event_type: tool_call
    timestamp: "{timestamp.iso8601}"
    app_id: "{ids.app_id}"
    installation_id: "{ids.installation_id}"
    project_id: "{ids.project_id}"
    agent_id: "{ids.agent_id}"
    dialog_id: "{ids.dialog_id}"
    lead_id: "{ids.lead_id}"
    tool_name: "{tool}"
    tool_instance_id: "{instance.id}"
    arguments: "{arguments}"
    configuration: "{instance.configuration}"
    private_data: "{instance.private_data}"
  retry: {statuses: [408, 429, 5xx]} # assumed
# Senler publishes the headers' names only.
signing:
  headers:
    - {name: X-Webhook-Event-Id, value: "{id}"}
    - {name: X-Webhook-Timestamp, value: "{timestamp}"}
    - {name: X-Webhook-Signature, value: "{signature}"}
  signed: "{timestamp}.{body}"
  assumed: true
