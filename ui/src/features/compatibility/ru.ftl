compatibility-title = Совместимость
compatibility-about = Как ваша платформа и поставщики моделей отнесутся к инструменту в том виде, в каком он сейчас в форме. «Подходит после экспорта» значит, что экспорт перепишет его в подходящий вид. Tooldesk никуда не обращается.
compatibility-own = платформа этого набора
compatibility-warnings = { $count ->
    [one] { $count } предупреждение
    [few] { $count } предупреждения
   *[many] { $count } предупреждений
}
compatibility-problems = { $count ->
    [one] { $count } проблема
    [few] { $count } проблемы
   *[many] { $count } проблем
}
compatibility-refused-by = Не примут: { $names }
compatibility-on-export = При экспорте: { $change }
compatibility-gemini = Это правила для «parameters». В «parametersJsonSchema» Gemini принимает больше из JSON Schema, но что именно — не опубликовано.
compatibility-basis = Правило: { $basis }
compatibility-effects = Как изменятся остальные вердикты
compatibility-no-effects = Остальные вердикты не изменятся.
compatibility-becomes = станет
compatibility-fix = Показать исправление
compatibility-fix-all = Показать все исправления ({ $count })
compatibility-fix-all-about = Все безопасные исправления для { $label } сразу.
compatibility-fix-title = Исправить схему
compatibility-apply = Применить
compatibility-applied = Исправление внесено в форму. Сохраните, чтобы оно осталось.
compatibility-advice = Советы
compatibility-advice-all = Показать все советы
compatibility-look-alikes = Похожие инструменты
compatibility-as-saved = Сравниваются последние сохранённые версии инструментов.
compatibility-open = Открыть { $name }
