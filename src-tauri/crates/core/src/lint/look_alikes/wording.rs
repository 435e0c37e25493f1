//! A description as the words that carry its meaning, in English and Russian.

use std::collections::HashMap;

use rust_stemmers::{Algorithm, Stemmer};

/// Words that say nothing of what a tool does.
const FILLERS: &str = "a an the this that these its it is are be of for in on at by with and as which your you their his her please \
    one single given specified specific particular provided existing current information info data detail about tool \
    use function \
    и в с по для о об на при его её ее их этот это который один данный указанный заданный конкретный существующий текущий \
    информация сведения данные инструмент функция";

/// Each line's words mean the same in a tool's description.
const SYNONYMS: [&str; 10] = [
    "get fetch retrieve return lookup read show obtain получить получает получение возвращает вернуть показывает показать",
    "search find найти находит ищет искать поиск",
    "create make создать создаёт создает создание",
    "update modify edit change обновить обновляет изменить изменяет изменение",
    "delete remove erase удалить удаляет удаление",
    "send отправить отправляет отправка",
    "check проверить проверяет проверка",
    "id identifier number идентификатор номер",
    "catalog catalogue каталог",
    "status state статус состояние",
];

/// One of these alone changes the meaning, as a number does.
const DECISIVE: &str = "no not never without only except true false all before after \
    не нет без только кроме все всех до после";

/// With one of these, the order of the words matters.
const DIRECTIONS: [&str; 6] = ["from", "to", "into", "из", "в", "с"];

/// A name says no more of its subject with one of these.
const NAME_FILLERS: [&str; 3] = ["get", "search", "v"];

/// A stem's number.
pub type Word = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Weight {
    Filler,
    Plain,
    Decisive,
}

pub struct Vocabulary {
    /// The word for each spelling that has been met, and for each stem.
    spellings: HashMap<String, Word>,
    stems: HashMap<String, Word>,
    words: Vec<(String, Weight)>,
    stemmers: [Stemmer; 2],
}

impl Vocabulary {
    pub fn new() -> Self {
        let stemmers = [Algorithm::English, Algorithm::Russian].map(Stemmer::create);
        let mut new = Self { spellings: HashMap::new(), stems: HashMap::new(), words: Vec::new(), stemmers };
        for line in SYNONYMS {
            let first = new.words(line.split(' ').next().unwrap_or_default())[0];
            for stem in line.split(' ').map(|spelling| new.stem(spelling)).collect::<Vec<_>>() {
                new.stems.insert(stem, first);
            }
        }
        for (list, weight) in [(FILLERS, Weight::Filler), (DECISIVE, Weight::Decisive)] {
            new.words(list).into_iter().for_each(|word| new.words[word].1 = weight);
        }
        new
    }

    /// Of a text, or of a name in any case.
    pub fn words(&mut self, text: &str) -> Vec<Word> {
        let mut spaced = String::with_capacity(text.len());
        let mut follows_lower = false;
        for letter in text.chars() {
            spaced.extend((follows_lower && (letter.is_uppercase() || letter.is_numeric())).then_some(' '));
            spaced.extend(letter.to_lowercase());
            follows_lower = letter.is_lowercase();
        }
        let spaced = spaced.replace("'s ", " ").replace("’s ", " ").replace("n't", " not");
        let spaced = spaced.replace("looks up", "lookup").replace("look up", "lookup");
        let spellings = spaced.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty());
        spellings.map(|spelling| self.word(spelling)).collect()
    }

    pub fn weight(&self, word: Word) -> Weight {
        self.words[word].1
    }

    pub fn is_latin(&self, word: Word) -> bool {
        self.words[word].0.is_ascii()
    }

    pub fn is_direction(&self, word: Word) -> bool {
        DIRECTIONS.contains(&self.words[word].0.as_str())
    }

    /// The words of a name that say what its tool is about.
    pub fn subject(&self, name: &[Word]) -> impl Iterator<Item = Word> {
        let tells = |(stem, weight): &(String, Weight)| *weight == Weight::Plain && !NAME_FILLERS.contains(&&**stem);
        name.iter().copied().filter(move |word| tells(&self.words[*word]))
    }

    /// A name may shorten a word, as `repo` does.
    pub fn is_in_name(&self, word: Word, name: &[Word]) -> bool {
        let is_start = |part: &str| part.len() >= 3 && self.words[word].0.starts_with(part);
        name.iter().any(|part| *part == word || self.weight(*part) == Weight::Plain && is_start(&self.words[*part].0))
    }

    fn stem(&self, spelling: &str) -> String {
        self.stemmers[usize::from(!spelling.is_ascii())].stem(&spelling.replace('ё', "е")).into_owned()
    }

    fn word(&mut self, spelling: &str) -> Word {
        if let Some(word) = self.spellings.get(spelling) {
            return *word;
        }
        let weight = if spelling.contains(char::is_numeric) { Weight::Decisive } else { Weight::Plain };
        let stem = self.stem(spelling);
        let word = *self.stems.entry(stem).or_insert_with_key(|stem| {
            self.words.push((stem.clone(), weight));
            self.words.len() - 1
        });
        self.spellings.insert(spelling.to_owned(), word);
        word
    }
}
