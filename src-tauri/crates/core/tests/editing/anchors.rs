use crate::becomes;

fn schemas(schemas: &[&str]) -> String {
    let tool = |(name, schema): (char, &&str)| match *schema {
        "" => String::new(),
        schema => format!("- name: {name}\n  input_schema: {schema}\n"),
    };
    format!("tools:\n{}", ('a'..).zip(schemas).map(tool).collect::<String>())
}

const SHARED: &[&str] = &["&s {type: object}", "*s", "*s # too"];

#[test]
fn a_change_to_an_alias_spells_out_only_that_one() {
    becomes(&schemas(SHARED), &schemas(&["&s {type: object}", "*s", "{type: array} # too"]));
}

#[test]
fn a_change_to_an_anchored_value_hands_the_anchor_on() {
    becomes(&schemas(SHARED), &schemas(&["{type: array}", "&s {type: object}", "*s # too"]));
    becomes(&schemas(SHARED), &schemas(&["", "&s {type: object}", "*s # too"]));
}

#[test]
fn the_same_change_everywhere_is_made_once() {
    becomes(&schemas(SHARED), &schemas(&["&s {type: array}", "*s", "*s # too"]));
}

#[test]
fn an_alias_that_moves_above_its_anchor_takes_it() {
    becomes(
        "tools:\n- {name: a, url: &u /same}\n- {name: b, url: *u}\n",
        "tools:\n- {name: b, url: &u /same}\n- {name: a, url: /same}\n",
    );
}

#[test]
fn a_merge_key_stays_while_an_override_can_say_the_difference() {
    let file = |base, other| format!("tools:\n- &base\n  name: a\n{base}- <<: *base # like a\n  name: b\n{other}");
    let shared = file("  url: /old\n", "");
    becomes(&shared, &file("  url: /old\n", "  url: /new\n"));
    becomes(&shared, &file("  url: /new\n", "  url: /old\n"));
    becomes(&shared, &file("  url: /new\n", ""));
    becomes(&shared, "tools:\n- &base\n  name: a\n  url: /old\n  enabled: false\n- name: b\n  url: /old # like a\n");
}
