"""google-genai as a judge. Reads JSON and writes JSON.

`refusals`: for each `{kind, body}` of a request or a reply, why the SDK's types refuse it, or null.
`ask ORIGIN`: for each `{key, model, prompt}`, what the SDK makes of that server's reply.
"""

import json
import sys
import warnings

from google import genai
from google.genai import errors, types
from pydantic import BaseModel, ConfigDict


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")
    systemInstruction: types.Content | None = None
    contents: list[types.Content]
    tools: list[types.Tool]


def refusal(message):
    judge = Request if message["kind"] == "request" else types.GenerateContentResponse
    try:
        judge.model_validate_json(json.dumps(message["body"]))
    except (ValueError, Warning) as error:
        return str(error)
    return None


def ask(question):
    options = types.HttpOptions(base_url=sys.argv[2], api_version="v1beta", client_args={"trust_env": False})
    client = genai.Client(api_key=question["key"], vertexai=False, http_options=options)
    try:
        reply = client.models.generate_content(model=question["model"], contents=question["prompt"])
    except errors.APIError as error:
        return {"error": error.status, "words": error.message}
    usage = reply.usage_metadata
    return {
        "stop": reply.candidates[0].finish_reason.name,
        "text": reply.text or "",
        "calls": [{"name": call.name, "arguments": call.args} for call in reply.function_calls or []],
        "usage": {"input": usage.prompt_token_count, "output": usage.total_token_count - usage.prompt_token_count},
    }


if sys.argv[1] == "refusals":
    # The SDK only warns of a type that it does not know.
    warnings.simplefilter("error")
json.dump([{"refusals": refusal, "ask": ask}[sys.argv[1]](item) for item in json.load(sys.stdin)], sys.stdout)
