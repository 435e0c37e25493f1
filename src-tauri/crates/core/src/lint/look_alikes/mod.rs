//! Tools that a model could not tell apart.
//!
//! Sorting brings together the descriptions that start alike, and each tool is compared with a few before it. So the
//! work and the findings grow with the number of tools, and not with the number of pairs.

mod wording;

use std::{
    cell::OnceCell,
    collections::{BTreeSet, HashMap},
};

use wording::{Vocabulary, Weight, Word};

use crate::{
    Finding, message,
    model::{Language, Tool, Toolset},
    platforms::model_view::description_in,
    schema::{Refs, Shape},
};

/// So many words say what a tool does and to what.
const HEAD: usize = 3;
/// How many unlike tools before it a tool is compared with.
const NEIGHBOURS: usize = 16;

/// `tool` is like `first`, the earliest of a group. Both are indexes of the tools that were given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LookAlike {
    pub tool: usize,
    pub first: usize,
    /// Their descriptions are the same text, and their parameters have the same names.
    pub is_same: bool,
    /// Set where they are alike only in the language that the model does not read now.
    pub only_in: Option<Language>,
}

#[derive(Debug, Default)]
pub struct LookAlikes {
    /// At most one for each tool and language, in the tools' order.
    pub pairs: Vec<LookAlike>,
    pub comparisons: usize,
}

impl LookAlike {
    pub fn finding(&self, toolset: &Toolset, tools: &[&Tool]) -> Finding {
        let (tool, other) = (tools[self.tool], tools[self.first]);
        let how = if self.is_same { "same" } else { "near" };
        let only_in = self.only_in.map_or("none", Language::code);
        let field = (self.only_in.or(toolset.model_reads(tool)))
            .map_or("agent_description".to_owned(), |language| format!("description.{}", language.code()));
        let message = message!("lint-look-alike", tool = tool.name, other = other.name, how = how, only_in = only_in);
        message.warning().in_field(field).for_tool(&tool.name)
    }
}

/// Among the tools that the model sees, by the descriptions that it reads and then by those in the other language.
pub fn look_alikes(toolset: &Toolset, tools: &[&Tool]) -> LookAlikes {
    let seen: Vec<_> = (0..tools.len()).filter(|index| toolset.left_out(tools[*index]).is_none()).collect();
    let parameters = vec![OnceCell::new(); tools.len()];
    let mut search = Search { toolset, tools, vocabulary: Vocabulary::new(), parameters, comparisons: 0 };
    let (mut pairs, mut group_of) = (Vec::new(), HashMap::new());
    for only_in in [None, Some(toolset.model_language().other())] {
        let text = |index: usize| description_in(only_in, toolset, tools[index]).trim();
        if only_in.is_some() && seen.iter().all(|index| text(*index) == toolset.model_description(tools[*index]).trim())
        {
            break;
        }
        for mut group in search.groups(seen.iter().map(|index| (*index, text(*index)))) {
            group.sort_unstable();
            let first = group[0];
            for tool in group.into_iter().skip(1) {
                if only_in.is_none() {
                    group_of.insert(tool, first);
                } else if group_of.get(&tool).unwrap_or(&tool) == group_of.get(&first).unwrap_or(&first) {
                    continue;
                }
                let is_same = text(tool) == text(first) && search.parameters(tool) == search.parameters(first);
                pairs.push(LookAlike { tool, first, is_same, only_in });
            }
        }
    }
    pairs.sort_by_key(|pair| pair.tool);
    LookAlikes { pairs, comparisons: search.comparisons }
}

struct Search<'a> {
    toolset: &'a Toolset,
    tools: &'a [&'a Tool],
    vocabulary: Vocabulary,
    /// A schema is read only if another description starts as its tool's does.
    parameters: Vec<OnceCell<BTreeSet<String>>>,
    comparisons: usize,
}

struct Described {
    tool: usize,
    /// Without the fillers.
    words: Vec<Word>,
    /// How many of them are its first sentence.
    opening: usize,
    /// A bit for each of them. Two descriptions differ in at least as many words as bits.
    bits: u128,
    all_words: BTreeSet<Word>,
    name: Vec<Word>,
}

impl Search<'_> {
    /// Each has several tools.
    fn groups<'t>(&mut self, texts: impl Iterator<Item = (usize, &'t str)>) -> Vec<Vec<usize>> {
        let mut all: Vec<_> = texts.filter_map(|(tool, text)| self.describe(tool, text)).collect();
        all.sort_by(|one, other| {
            one.words.cmp(&other.words).then_with(|| self.parameters(one.tool).cmp(self.parameters(other.tool)))
        });
        let mut found = Vec::new();
        for starting_alike in all.chunk_by(|one, other| one.words[0] == other.words[0]) {
            let mut groups: Vec<(&Described, Vec<usize>)> = Vec::new();
            for described in starting_alike {
                let like = groups.iter_mut().rev().take(NEIGHBOURS).find(|(leader, _)| {
                    self.comparisons += 1;
                    self.are_worded_alike(leader, described) && self.take_alike(leader.tool, described.tool)
                });
                match like {
                    Some((_, group)) => group.push(described.tool),
                    None => groups.push((described, vec![described.tool])),
                }
            }
            found.extend(groups.into_iter().map(|(_, group)| group).filter(|group| group.len() > 1));
        }
        found
    }

    /// A missing description is another finding.
    fn describe(&mut self, tool: usize, text: &str) -> Option<Described> {
        let end = [". ", "\n"].iter().filter_map(|end| text.find(end)).min().unwrap_or(text.len());
        let [opening, rest, name] =
            [&text[..end], &text[end..], &self.tools[tool].name].map(|text| self.vocabulary.words(text));
        let carries = |word: &Word| self.vocabulary.weight(*word) != Weight::Filler;
        let all = [&opening[..], &rest].concat();
        let words: Vec<_> =
            if all.iter().any(carries) { all.iter().copied().filter(carries).collect() } else { all.clone() };
        let opening = opening.into_iter().filter(carries).count();
        let bits = words.iter().fold(0, |bits, word| bits | 1 << (word % 128));
        (!words.is_empty()).then(|| Described {
            tool,
            words,
            opening,
            bits,
            all_words: all.into_iter().collect(),
            name,
        })
    }

    /// Four words in five are shared, and none of the others is what makes one tool another.
    fn are_worded_alike(&self, one: &Described, other: &Described) -> bool {
        let are_few = |unshared: usize| unshared * 5 <= one.words.len() + other.words.len();
        if !are_few((one.bits ^ other.bits).count_ones() as usize) {
            return false;
        }
        let vocabulary = &self.vocabulary;
        let sides = [(one, other), (other, one)];
        let is_named_apart = |(own, other): &(&Described, &Described)| {
            own.all_words
                .difference(&other.all_words)
                .any(|word| vocabulary.is_in_name(*word, &own.name) && !vocabulary.is_in_name(*word, &other.name))
        };
        if sides.iter().any(is_named_apart) {
            return false;
        }
        let [mut own, mut others] = sides.map(|(own, other)| unshared(&own.words, &other.words));
        let count = own.len() + others.len();
        if count == 0 {
            // In "from miles to metres" the order is the meaning.
            let is_directed = one.all_words.iter().any(|word| vocabulary.is_direction(*word));
            own = (0..one.words.len()).filter(|at| is_directed && one.words[*at] != other.words[*at]).collect();
            others.clone_from(&own);
        }
        let has_other_head = [&own, &others].iter().all(|places| places.first().is_some_and(|at| *at < HEAD));
        let are_named_alike = vocabulary.subject(&one.name).eq(vocabulary.subject(&other.name));
        let matters = |described: &Described, at: &usize| {
            let word = described.words[*at];
            // Names are in English, so they cannot show which words of another language matter.
            let may_be_named = *at < described.opening && !vocabulary.is_latin(word);
            vocabulary.weight(word) == Weight::Decisive
                || count == 0
                || !are_named_alike && (has_other_head || may_be_named)
        };
        // In a very short description, each word says what the tool does.
        let has_room = count == 0 || are_named_alike || one.words.len() - own.len() >= HEAD;
        has_room
            && are_few(count)
            && !own.iter().any(|at| matters(one, at))
            && !others.iter().any(|at| matters(other, at))
    }

    /// Two parameters in three are shared, or one tool has just one more than the other, which has some.
    fn take_alike(&self, one: usize, other: usize) -> bool {
        let [one, other] = [one, other].map(|tool| self.parameters(tool));
        let shared = one.intersection(other).count();
        let all = one.len() + other.len() - shared;
        shared * 3 >= all * 2 || shared == 1 && all == 2
    }

    /// Their names, with `order_id` the same as `orderId`.
    fn parameters(&self, tool: usize) -> &BTreeSet<String> {
        self.parameters[tool].get_or_init(|| {
            let schema = self.toolset.curated(self.tools[tool]).input_schema.parse().unwrap_or_default();
            let refs = Refs::new(&schema);
            let root = Shape::new(&refs, [&schema]);
            let alternatives = root.alternatives();
            let names = alternatives.iter().chain([&root]).flat_map(|shape| shape.properties().into_keys());
            names.map(|name| name.to_lowercase().replace(['_', '-'], "")).collect()
        })
    }
}

/// The places of the words that `other` has fewer of.
fn unshared(words: &[Word], other: &[Word]) -> Vec<usize> {
    if words == other {
        return Vec::new();
    }
    let mut spare = HashMap::<_, isize>::new();
    other.iter().for_each(|word| *spare.entry(word).or_default() += 1);
    let is_unshared = |at: &usize| {
        let left = spare.entry(&words[*at]).or_default();
        *left -= 1;
        *left < 0
    };
    (0..words.len()).filter(is_unshared).collect()
}
