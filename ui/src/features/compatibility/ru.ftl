compatibility-title = Совместимость
compatibility-about = Как ваша платформа и поставщики моделей отнесутся к инструменту в том виде, в каком он сейчас в форме. Tooldesk применяет их опубликованные правила и никуда не обращается.
compatibility-own = платформа этого набора
compatibility-accepts = подходит
compatibility-warns = { $count ->
    [one] подходит, { $count } предупреждение
    [few] подходит, { $count } предупреждения
   *[many] подходит, { $count } предупреждений
}
compatibility-refuses = { $count ->
    [one] { $count } проблема
    [few] { $count } проблемы
   *[many] { $count } проблем
}
compatibility-refused-by = Не примут: { $names }
compatibility-on-export = При экспорте: { $change }
compatibility-gemini = Это правила для «parameters». В «parametersJsonSchema» Gemini принимает больше из JSON Schema, но что именно — не опубликовано.
compatibility-fix = Показать исправление
compatibility-fix-all = Показать все исправления ({ $count })
compatibility-fix-all-about = Все безопасные исправления для { $label } сразу.
compatibility-fix-title = Исправить схему
compatibility-apply = Применить
compatibility-applied = Исправление внесено в форму. Сохраните, чтобы оно осталось.
