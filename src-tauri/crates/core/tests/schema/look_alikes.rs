use serde_json::{Map, json};
use tooldesk_core::{
    Basis, formats,
    json::JsonText,
    lint::{LintTarget, LookAlike, LookAlikes, look_alikes},
    model::{Bilingual, Language, Tool, Toolset},
    platforms::PlatformId,
};

use crate::{corpora::Corpus, object};

/// From `name(parameters): description`.
fn tool(line: &str) -> Tool {
    let (name, rest) = line.split_once('(').unwrap();
    let (parameters, description) = rest.split_once("):").unwrap();
    let properties: Map<_, _> =
        parameters.split_whitespace().map(|it| (it.into(), json!({"type": "string"}))).collect();
    let input_schema = JsonText::compact(&object(properties.into()));
    Tool { description: Bilingual::new(description.trim(), ""), input_schema, ..Tool::named(name) }
}

fn shop() -> Toolset {
    Toolset::new("shop", PlatformId::Http)
}

fn among(tools: &[Tool]) -> LookAlikes {
    look_alikes(&shop(), &Vec::from_iter(tools))
}

#[test]
fn the_same_or_nearly_the_same_is_reported() {
    for pair in [
        ["get_order(id): Gets an order.", "get_parcel(id): Gets an order."],
        ["a(): Does the thing", "b(): does the thing."],
        ["track(id): Get the status of an order by id", "follow(id): Get the status of a customer order by its id"],
        ["a(): The tool", "b(): The tool"],
        ["get_order(order_id): Get the status of an order", "order_state(orderId): Returns the order's current status"],
        [
            "get_weather(city): Gets the weather in a city",
            "weather(city units): Fetch current weather for a given city.",
        ],
        [
            "find_customer(email): Looks up a customer by email",
            "customer_v2(email): Look up the customer by email address",
        ],
        [
            "search_a(query): Search the product catalogue by keyword and list the matching items",
            "search_b(query): Search the product catalog by keyword and list the matching products",
        ],
        ["get_order(id): Возвращает статус заказа по его номеру", "find_order(id): Получить статус заказа по номеру"],
        [
            "track(id): Показывает статус заказа. Используйте, когда клиент спрашивает о доставке.",
            "where_is(id): Показывает статус заказа. Используйте, когда покупатель спрашивает о доставке.",
        ],
    ] {
        assert_eq!(among(&pair.map(tool)).pairs.len(), 1, "{pair:?}");
    }
}

#[test]
fn what_a_model_can_tell_apart_is_not() {
    for pair in [
        ["get_order(id): Get one order of the shop by its id", "drop(id): Delete one order of the shop by its id"],
        [
            "list_users(page): Lists the users, a page at a time",
            "list_orders(page): Lists the orders, a page at a time",
        ],
        [
            "list_users(page): Returns a sorted and paginated list of the users of this account",
            "list_orders(page): Returns a sorted and paginated list of the orders of this account",
        ],
        [
            "list_users(page): Возвращает постраничный отсортированный список клиентов нашего магазина",
            "list_orders(page): Возвращает постраничный отсортированный список заказов нашего магазина",
        ],
        [
            "list_orders(page): Возвращает список заказов магазина по страницам",
            "list_old_orders(page): Возвращает список архивных заказов магазина по страницам",
        ],
        ["a(page): Get a list of users, a page at a time", "b(page): Get a list of orders, a page at a time"],
        ["retrieve(id): Returns information about a file", "download(id): Returns the contents of the file"],
        ["get_user(): Gets the user", "get_current_user(): Gets the current user"],
        ["a(id): Gets an order", "b(email phone): Gets an order"],
        ["a(id): Sends the weekly sales report with charts", "b(id): Sends the weekly sales report without charts"],
        ["a(): Lists sales orders of the last 7 days", "b(): Lists sales orders of the last 30 days"],
        [
            "miles_to_metres(value): Converts a distance value from miles to metres",
            "metres_to_miles(value): Converts a distance value from metres to miles",
        ],
        ["a(id):", "b(id):"],
    ] {
        assert_eq!(among(&pair.map(tool)).pairs, [], "{pair:?}");
    }
}

#[test]
fn each_language_counts_once_and_only_for_tools_that_the_model_sees() {
    let described = |name, en, ru| Tool { description: Bilingual::new(en, ru), ..Tool::named(name) };
    let tools = [
        described("a", "Gets an order", "Ищет заказ"),
        described("b", "Gets a parcel", "Ищет заказ"),
        described("c", "Gets an order", "Ищет заказ"),
        Tool { enabled: false, ..described("d", "Gets an order", "Ищет заказ") },
    ];
    let pair = |tool, only_in| LookAlike { tool, first: 0, is_same: true, only_in };
    assert_eq!(among(&tools).pairs, [pair(1, Some(Language::Ru)), pair(2, None)]);
    let finding = pair(1, Some(Language::Ru)).finding(&shop(), &Vec::from_iter(&tools));
    assert_eq!([&finding.message.args["other"], &finding.message.args["tool"]], ["a", "b"]);
    assert!(!finding.is_error() && finding.field.as_deref() == Some("description.ru"));
}

#[test]
fn work_and_findings_grow_with_the_number_of_tools() {
    const COUNT: usize = 10_000;
    let many = |line: fn(usize) -> String| Vec::from_iter((0..COUNT).map(|index| tool(&line(index))));
    let alike = among(&many(|index| format!("tool_{index}(id): Gets an order")));
    assert_eq!((alike.pairs.len(), alike.comparisons), (COUNT - 1, COUNT - 1));

    // All start alike, and just the first and the last are.
    let crowded = among(&many(|index| format!("tool(id): Gets the sales report of shop {}", index % (COUNT - 1))));
    assert_eq!(crowded.pairs, [LookAlike { tool: COUNT - 1, first: 0, is_same: true, only_in: None }]);
    assert!(crowded.comparisons <= 16 * COUNT, "{}", crowded.comparisons);
}

#[test]
fn a_vendors_limit_counts_the_tools_that_the_model_sees() {
    for (target, limit, basis) in [
        (LintTarget::Openai, 128, Basis::Reported),
        (LintTarget::AnthropicStrict, 20, Basis::Reported),
        (LintTarget::Gemini, 512, Basis::Sdk),
    ] {
        let mut tools = Vec::from_iter((0..=limit).map(|index| Tool::named(format!("tool_{index}"))));
        let finding = target.tool_count_finding(&shop(), &Vec::from_iter(&tools)).unwrap();
        assert_eq!((finding.is_error(), finding.basis), (false, Some(basis)));
        assert_eq!(LintTarget::Anthropic.tool_count_finding(&shop(), &Vec::from_iter(&tools)), None);
        tools[0].enabled = false;
        assert_eq!(target.tool_count_finding(&shop(), &Vec::from_iter(&tools)), None);
    }
}

#[test]
#[ignore = "needs TOOLDESK_TEST_DATA"]
fn the_public_corpus_has_these_look_alikes() {
    let mut found = Vec::new();
    for sample in Corpus::Public.samples(&[]) {
        let (_, imported) = formats::read(&sample.text).unwrap();
        let tools = Vec::from_iter(imported.tools.iter().map(|it| &it.entry.tool));
        let pairs = look_alikes(&imported.toolset, &tools).pairs;
        found.extend(pairs.iter().map(|it| format!("{} {}", tools[it.first].name, tools[it.tool].name)));
    }
    let expected = [
        "removeUserTag removeMyUserTag",
        "getOAuth2Authorize postOAuth2Authorize",
        "post_operation put_combo",
        "raw_body_topLevel raw_body_topLevelJSON",
    ];
    assert_eq!(found, expected);
}
