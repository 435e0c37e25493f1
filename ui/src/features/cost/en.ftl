cost-about = about { $count } { $count ->
    [one] token
   *[other] tokens
}
cost-in-prompt = { cost-about } in each prompt
cost-in-history = { cost-about } in what History kept
cost-of = of { $count }
cost-counting = counting tokens…
cost-tokenizer = Counted with OpenAI's tokenizer o200k_base. Other models count differently.
cost-column = Tokens
cost-not-given = not given to the model

cost-definitions = Cost of the definitions
cost-show-all = Show all { $count }
cost-show-costliest = Show only the costliest
