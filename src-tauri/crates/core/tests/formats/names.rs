use std::collections::HashSet;

use proptest::prelude::*;
use tooldesk_core::{lint::LintTarget, names::valid_and_distinct, platforms::PlatformId};

use crate::seeded;

#[test]
fn long_and_colliding_names_become_distinct_whatever_their_order() {
    let long = |end: &str| format!("{}{end}", "get_the_stock_of_".repeat(4));
    let (first, second) = (long("apples"), long("grapes"));
    assert_eq!(first.len(), 74);
    let rule = LintTarget::Openai.name_rule();
    let names = valid_and_distinct(&[&first, &second, "stock.list", "stock_list"], rule);
    assert_eq!(names.iter().collect::<HashSet<_>>().len(), 4);
    assert!(names.iter().all(|name| rule.problem(name).is_none()), "{names:?}");
    assert_eq!(names[3], "stock_list");

    let mut reversed = valid_and_distinct(&["stock_list", "stock.list", &second, &first], rule);
    reversed.reverse();
    assert_eq!(reversed, names);
}

#[test]
fn phrases_in_any_script_are_spelled_in_latin() {
    let names = ["查询库存", "删除库存", "Найти заказ", "Get user's orders", "nasa/apod", "???", "x", "x"];
    let expected =
        ["cha_xun_ku_cun", "shan_chu_ku_cun", "naiti_zakaz", "get_users_orders", "nasa_apod", "tool", "x", "x_2"];
    assert_eq!(valid_and_distinct(&names, LintTarget::Openai.name_rule()), expected);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn names_are_always_valid_and_distinct(
        names in prop::collection::vec(prop_oneof!["[aA._2-]{0,3}", "\\PC{0,20}", "a{50,140}"], 0..12),
        platform in prop::sample::select(PlatformId::ALL),
    ) {
        let rule = platform.rules().name_rule();
        let made = valid_and_distinct(&names.iter().map(String::as_str).collect::<Vec<_>>(), rule);
        prop_assert!(made.iter().all(|name| rule.problem(name).is_none()), "{:?}", made);
        prop_assert_eq!(made.iter().collect::<HashSet<_>>().len(), names.len());
        prop_assert!(names.iter().filter(|name| rule.problem(name).is_none()).all(|name| made.contains(name)));
    }
}
