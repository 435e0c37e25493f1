cost-total = Около { $count } { $count ->
    [one] токена
   *[other] токенов
} в каждом запросе, по токенизатору OpenAI { $tokenizer }. Другие модели считают иначе.
