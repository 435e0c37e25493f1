envelope:
  body:
    agentId: "{ids.agent_id}"
    arguments: "{arguments}"
    invocationId: "{id}"
    jobId: "{ids.job_id}"
    orgId: "{ids.org_id}"
    timestamp: "{timestamp.dotnet}"
    toolName: "{tool}"
  result: /content
  failed: /isError
  escapes: dotnet
  content_type: application/json; charset=utf-8
  id_form: ulid
signing:
  headers: [{name: X-Bridge-Signature, value: "sha256={signature}"}]
  signed: "{body}"
