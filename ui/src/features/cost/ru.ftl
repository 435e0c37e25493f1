cost-about = около { $count } { $count ->
    [one] токена
   *[other] токенов
}
cost-in-prompt = { cost-about } в каждом запросе
cost-in-history = { cost-about } в том, что осталось в истории
cost-of = из { $count }
cost-counting = считаем токены…
cost-tokenizer = Посчитано токенизатором OpenAI o200k_base. Другие модели считают иначе.
cost-column = Токены
cost-not-given = не передаётся модели

cost-definitions = Стоимость определений
cost-show-all = Показать все { $count }
cost-show-costliest = Показать только самые дорогие
