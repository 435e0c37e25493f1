## Советы

lint-no-description = Нет описания. Модель выбирает инструменты по нему: напишите, что делает этот и когда он нужен.
lint-no-parameter-description = У «{ $name }» нет описания. Объясните модели, что сюда передавать.
lint-arguments-not-object = Аргументы инструмента — всегда объект. Укажите в «type» значение «object», а это сделайте его свойством.
lint-required-unknown = «{ $name }» указан как обязательный, но такого свойства нет. Опишите его или уберите из «required».
lint-keyword-slip = В JSON Schema нет слова «{ $keyword }», и оно ни на что не влияет. Возможно, имелось в виду «{ $meant }».
lint-default-refused = Значение по умолчанию { $value } не подходит под свою же схему. Измените одно из двух.
lint-enum-refused = Значение { $value } из «enum» не подходит под свою же схему, и отправить его нельзя. Измените одно из двух.

## Что отклонит получатель

lint-target-unknown = Получателя «{ $name }» нет. Выберите из: { $known }.
lint-name-start = Имя должно начинаться с буквы или подчёркивания.
lint-root-type = В корне схемы должно стоять "type": "object".
lint-root-combinator = { $target } не принимает «{ $keyword }» в корне. Перенесите его в свойство или создайте по инструменту на каждый вариант.
lint-array-items = { $target } не принимает массив без «items». Укажите, из чего он состоит.
lint-keyword = { $target } не принимает «{ $keyword }».
lint-old-draft = Такая запись «{ $keyword }» взята из старой версии и недопустима в JSON Schema 2020-12.
lint-type-case = В JSON Schema типы пишутся строчными буквами.
lint-nullable = «nullable» — слово из OpenAPI, JSON Schema его не учитывает. Добавьте к типу «null».
lint-strict-open = В строгом режиме каждому объекту нужно "additionalProperties": false.
lint-strict-optional = В строгом режиме все свойства обязательны, а «{ $name }» — нет.
lint-strict-inner-ref = Этот «$ref» указывает на свойство и изменится, когда строгий режим разрешит тому null. Направьте его в «$defs».
lint-strict-shared-union = Строгий режим закрывает каждый объект отдельно, поэтому «{ $keyword }» не может стоять рядом с «properties». Повторите свойства в каждом варианте.
lint-strict-levels = В строгом режиме уровней вложенности не больше { $limit }, а этот объект глубже. Упростите структуру.
lint-strict-properties = В строгом режиме свойств не больше { $limit }, а в схеме их { $found }.
lint-strict-enum-values = В строгом режиме значений «enum» не больше { $limit }, а в схеме их { $found }.
lint-gemini-recursive = В «parameters» у Gemini нет «$ref», а эту ссылку нельзя раскрыть: она рекурсивна, неверна или слишком велика.
lint-gemini-types = Gemini принимает один тип, а не список.
lint-gemini-enum = Gemini принимает в «enum» только строки.
lint-gemini-boolean-schema = Gemini не принимает true или false вместо схемы.

## Изменения при исправлении или экспорте

lint-fix-root-type = Корень получает "type": "object".
lint-fix-items-any = Массив получает «items», допускающий любое значение.
lint-fix-items-string = Тип элементов массива не указан, поэтому они становятся строками.
lint-fix-old-draft = «{ $keyword }» записывается по правилам JSON Schema 2020-12.
lint-fix-type-case = Тип записывается строчными буквами.
lint-fix-nullable = «nullable» заменяется типом, допускающим null.
lint-fix-one-of = «oneOf» заменяется на «anyOf».
lint-fix-tuple = На каждой позиции кортежа допускается любой из его типов.
lint-fix-remove = «{ $keyword }» убирается.
lint-fix-describe = «{ $keyword }» переносится в описание и больше не проверяется.
lint-fix-fold = «{ $keyword }» раскрывается на месте.
lint-fix-flatten = Варианты «{ $keyword }» сливаются в один объект, и выбор между ними больше не проверяется.
lint-fix-close = Объект получает "additionalProperties": false.
lint-fix-close-map = Объект получает "additionalProperties": false, и модель не сможет передать в нём произвольные ключи.
lint-fix-optional = «{ $name }» становится обязательным и допускает null: обработчик получит null, если у модели нет значения.
lint-fix-respell = «{ $keyword }» записывается как «{ $known }».
lint-fix-types = Список типов записывается через «anyOf» и «nullable».
lint-fix-enum-null = null из «enum» заменяется на «nullable».
lint-fix-boolean-schema = Схема true становится пустой, а свойство со схемой false убирается.
lint-fix-json-in-string = Параметр становится строкой, а в описании говорится, какой JSON в неё класть. Обработчик должен его разобрать.

## Командная строка

lint-cli-verdict = { $ok ->
        [true] принято
       *[false] отклонено
    } (ошибок: { $errors }, предупреждений: { $warnings })
lint-cli-rewrite = { $safe ->
        [true] исправление:
       *[false] при экспорте:
    }
lint-cli-diff = Схема { $tool } с исправлениями для { $target }:
lint-cli-only-own = На код выхода влияет только { $platform }. Добавьте --target ИМЯ, чтобы проверить для другого получателя и увидеть исправления построчно.
