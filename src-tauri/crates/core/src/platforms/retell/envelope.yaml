envelope:
  body:
    name: "{tool}"
    call:
      call_type: phone_call
      call_id: "{ids.call_id}"
      agent_id: "{ids.agent_id}"
      agent_version: 0
      call_status: ongoing
      direction: inbound
      from_number: "{ids.from_number}"
      to_number: "{ids.to_number}"
      start_timestamp: "{timestamp.milliseconds}"
      metadata: {}
      retell_llm_dynamic_variables: {}
      transcript: ""
    args: "{arguments}"
  retry: {waits_s: [1, 2, 4, 8, 16]} # assumed; a tool takes as many as it has retries
  max_characters: 15000 # assumed
signing:
  headers: [{name: X-Retell-Signature, value: "v={timestamp},d={signature}"}]
  signed: "{body}{timestamp}"
  timestamp: milliseconds
