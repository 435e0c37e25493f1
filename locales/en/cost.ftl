cost-total = About { $count } { $count ->
    [one] token
   *[other] tokens
} in each prompt, by OpenAI's tokenizer { $tokenizer }. Other models count differently.
