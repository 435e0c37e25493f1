//! The demo's handlers: a small shop behind BridgeMCP's, Senler's and AgentBlit's contracts.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use axum::{
    Router,
    body::Bytes,
    extract::{RawQuery, State},
    http::{HeaderMap, StatusCode, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use jiff::Timestamp;
use serde_json::{Value, json};
use tooldesk_core::{
    model::Bundle,
    platforms::agentblit,
    signing::{Preset, Signable},
};

use super::{DEMO_SECRET, SAMPLE_ORIGIN, samples};
use crate::Clock;

const FRESH_FOR_S: i64 = 300;
const APP_URI: &str = "ui://demo/slots";

struct Shop {
    clock: Arc<dyn Clock>,
    samples: Vec<Bundle>,
    /// How often each of Senler's events has arrived.
    arrivals: Mutex<HashMap<String, u32>>,
    /// The orders that were placed since the endpoint started, by their numbers.
    placed: Mutex<HashMap<String, Value>>,
}

type Answer = Result<Response, Response>;

pub fn router(clock: Arc<dyn Clock>) -> Router {
    Router::new()
        .route("/bridgemcp/{tool}", post(bridgemcp))
        .route("/senler/{tool}", post(senler))
        .route(agentblit::LIST_PATH, get(list_tools))
        .route(agentblit::CALL_PATH, post(call_tools))
        .route(agentblit::RESOURCE_PATH, get(read_resource))
        .with_state(Arc::new(Shop {
            clock,
            samples: samples(SAMPLE_ORIGIN),
            arrivals: Mutex::default(),
            placed: Mutex::default(),
        }))
}

fn reply(status: StatusCode, body: &Value) -> Response {
    (status, [(CONTENT_TYPE, "application/json")], body.to_string()).into_response()
}

fn refuse(status: StatusCode, cause: &str) -> Response {
    reply(status, &json!({"error": cause}))
}

fn header<'h>(headers: &'h HeaderMap, name: &str) -> &'h str {
    headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

fn is_signed(preset: Preset, headers: &HeaderMap, body: &[u8]) -> bool {
    let (timestamp, id) = (header(headers, "x-webhook-timestamp"), header(headers, "x-webhook-event-id"));
    let request = Signable { body, timestamp, id, ..Signable::default() };
    let recipe = preset.recipe();
    recipe.sign(&DEMO_SECRET.into(), &request).is_ok_and(|signature| {
        let expected = recipe.fill_headers(&request, Some(&signature));
        expected.iter().all(|expected| header(headers, &expected.name) == expected.value)
    })
}

impl Shop {
    fn run_with_orders(&self, tool: &Value, arguments: &Value) -> Result<Value, String> {
        let mut placed = self.placed.lock().expect("placing an order does not panic");
        if tool == "place_order" {
            let item = arguments["item"].as_str().ok_or("item must be a string")?;
            let number = format!("N-{}", 2001 + placed.len());
            let order = json!({"order": number, "status": "placed", "items": [item], "total": "39.90"});
            return Ok(placed.entry(number).or_insert(order).clone());
        }
        let known = arguments["order_id"].as_str().filter(|_| tool == "lookup_order").and_then(|id| placed.get(id));
        known.cloned().map_or_else(|| run_tool(tool, arguments), Ok)
    }

    fn tenant_refusal(&self, key: &str, sent: &Value) -> Option<Response> {
        let known = self.samples.iter().filter_map(|sample| sample.toolset.ids.get(key)).any(|id| sent == id);
        (!known).then(|| refuse(StatusCode::FORBIDDEN, "This shop belongs to another customer"))
    }

    /// The body of a request that is signed and was sent at most five minutes ago.
    fn verified(
        &self,
        preset: Preset,
        headers: &HeaderMap,
        body: &[u8],
        sent_at: impl Fn(&Value) -> Option<i64>,
    ) -> Result<Value, &'static str> {
        if !is_signed(preset, headers, body) {
            return Err("The signature is missing or wrong");
        }
        let call = serde_json::from_slice(body).map_err(|_| "The body is not JSON")?;
        let fresh =
            sent_at(&call).is_some_and(|at| at.abs_diff(self.clock.now().as_second()) <= FRESH_FOR_S.unsigned_abs());
        if fresh { Ok(call) } else { Err("The request is too old") }
    }
}

async fn bridgemcp(State(shop): State<Arc<Shop>>, headers: HeaderMap, body: Bytes) -> Answer {
    let sent_at = |call: &Value| Some(call["timestamp"].as_str()?.parse::<Timestamp>().ok()?.as_second());
    let call = shop
        .verified(Preset::Bridgemcp, &headers, &body, sent_at)
        .map_err(|cause| refuse(StatusCode::UNAUTHORIZED, cause))?;
    shop.tenant_refusal("org_id", &call["orgId"]).map_or(Ok(()), Err)?;
    let result = shop.run_with_orders(&call["toolName"], &call["arguments"]);
    let is_error = result.is_err();
    Ok(reply(
        StatusCode::OK,
        &json!({"content": result.map_or_else(|cause| cause, |data| data.to_string()), "isError": is_error}),
    ))
}

async fn senler(State(shop): State<Arc<Shop>>, headers: HeaderMap, body: Bytes) -> Answer {
    let sent_at = |_: &Value| header(&headers, "x-webhook-timestamp").parse().ok();
    let call = shop
        .verified(Preset::Senler, &headers, &body, sent_at)
        .map_err(|cause| refuse(StatusCode::UNAUTHORIZED, cause))?;
    shop.tenant_refusal("project_id", &call["project_id"]).map_or(Ok(()), Err)?;
    let event = header(&headers, "x-webhook-event-id");
    if call["event_id"] != event {
        return Err(refuse(StatusCode::BAD_REQUEST, "The header and the body name different events"));
    }
    let data =
        run_tool(&call["tool_name"], &call["arguments"]).map_err(|cause| refuse(StatusCode::BAD_REQUEST, &cause))?;
    if call["tool_name"] == "issue_refund" {
        let mut arrivals = shop.arrivals.lock().expect("counting does not panic");
        let count = arrivals.entry(event.to_owned()).or_default();
        *count += 1;
        if *count <= 2 {
            return Err(refuse(StatusCode::SERVICE_UNAVAILABLE, "The payment service is busy"));
        }
    }
    Ok(reply(StatusCode::OK, &data))
}

fn key_refusal(headers: &HeaderMap) -> Option<Response> {
    (header(headers, "x-api-key") != DEMO_SECRET)
        .then(|| refuse(StatusCode::UNAUTHORIZED, "The API key is missing or wrong"))
}

async fn list_tools(State(shop): State<Arc<Shop>>, headers: HeaderMap) -> Response {
    let connector = shop.samples.last().expect("the connector is the last sample");
    let tools = connector.tools.iter().map(|entry| {
        let tool = &entry.tool;
        let function = json!({"name": tool.name, "description": tool.description.en, "parameters": tool.input_schema.parse().ok()});
        let mut listed = json!({"type": "function", "function": function, "permission_mode": tool.permission});
        if !tool.app.resource_uri.is_empty() {
            listed["_meta"] = json!({"ui": {"resourceUri": tool.app.resource_uri}});
        }
        listed
    });
    key_refusal(&headers).unwrap_or_else(|| reply(StatusCode::OK, &json!({"tools": tools.collect::<Vec<_>>()})))
}

async fn call_tools(headers: HeaderMap, body: Bytes) -> Answer {
    key_refusal(&headers).map_or(Ok(()), Err)?;
    let request: Value = serde_json::from_slice(&body).unwrap_or_default();
    let calls =
        request["tool_calls"].as_array().ok_or_else(|| refuse(StatusCode::BAD_REQUEST, "Expected tool_calls"))?;
    let rows = calls.iter().map(|call| {
        let arguments =
            serde_json::from_str(call["function"]["arguments"].as_str().unwrap_or_default()).unwrap_or_default();
        let (key, value) = result_row(&call["function"]["name"], &arguments, &request["elicitation_result"]);
        json!({"tool_call_id": call["id"], key: value})
    });
    Ok(reply(StatusCode::OK, &json!({"results": rows.collect::<Vec<_>>()})))
}

fn result_row(tool: &Value, arguments: &Value, answer: &Value) -> (&'static str, Value) {
    let mut data = match run_tool(tool, arguments) {
        Ok(data) => data,
        Err(cause) => return ("error", cause.into()),
    };
    if tool == "book_slot" {
        match answer["action"].as_str() {
            None => {
                let phone = json!({"type": "string", "description": "Where the courier can call"});
                let schema = json!({"type": "object", "properties": {"phone": phone, "leave_at_door": {"type": "boolean"}}, "required": ["phone"]});
                return (
                    "elicitation_required",
                    json!({"message": "How can the courier reach you?", "requestedSchema": schema}),
                );
            }
            Some("accept") => data["contact"] = answer["content"].clone(),
            Some(_) => return ("error", "The booking was not confirmed".into()),
        }
    }
    ("result", json!({"content": [{"type": "text", "text": data.to_string()}], "structuredContent": data}))
}

async fn read_resource(headers: HeaderMap, RawQuery(query): RawQuery) -> Answer {
    key_refusal(&headers).map_or(Ok(()), Err)?;
    if !url::form_urlencoded::parse(query.unwrap_or_default().as_bytes())
        .any(|(name, uri)| name == "uri" && uri == APP_URI)
    {
        return Err(refuse(StatusCode::NOT_FOUND, "No such resource"));
    }
    let ui = json!({"prefersBorder": true, "csp": {"connectDomains": [], "resourceDomains": []}});
    let app = json!({"uri": APP_URI, "mimeType": "text/html;profile=mcp-app", "text": include_str!("slots.html"), "_meta": {"ui": ui}});
    Ok(reply(StatusCode::OK, &json!({"contents": [app]})))
}

fn run_tool(tool: &Value, arguments: &Value) -> Result<Value, String> {
    let text = |name: &str| arguments[name].as_str().ok_or_else(|| format!("{name} must be a string"));
    Ok(match tool.as_str().unwrap_or_default() {
        "lookup_order" => match text("order_id")? {
            "A-1042" => {
                json!({"order": "A-1042", "status": "shipped", "items": ["Desk lamp", "Bulb"], "total": "49.90"})
            }
            "A-0977" => json!({"order": "A-0977", "status": "delivered", "items": ["Notebook"], "total": "7.50"}),
            other => return Err(format!("There is no order {other}. Try A-1042 or A-0977")),
        },
        "check_stock" => {
            json!({"sku": text("sku")?, "warehouse": text("warehouse").unwrap_or("north"), "in_stock": 12})
        }
        "find_customer" => json!({"customer": text("customer_id")?, "tier": "gold", "orders": ["A-1042", "A-0977"]}),
        "issue_refund" => json!({"order": text("order_id")?, "refunded": true}),
        "send_coupon" => json!({"customer": text("customer_id")?, "coupon": "WELCOME10"}),
        "list_slots" => json!({"day": text("day")?, "slots": ["09:00", "13:00", "17:00"]}),
        "hold_slot" => json!({"held": text("time")?, "minutes": 10}),
        "book_slot" => json!({"booked": text("time")?}),
        other => return Err(format!("There is no tool {other}")),
    })
}
