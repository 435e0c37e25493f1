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
lint-strict-levels = В строгом режиме уровней вложенности не больше { $limit }, а этот объект глубже. Упростите структуру.
lint-strict-properties = В строгом режиме свойств не больше { $limit }, а в схеме их { $found }.
lint-strict-enum-values = В строгом режиме значений «enum» не больше { $limit }, а в схеме их { $found }.
lint-gemini-recursive = В «parameters» у Gemini нет «$ref», а эту ссылку нельзя раскрыть: она рекурсивна, неверна или слишком велика.
lint-gemini-types = Gemini принимает один тип, а не список.
lint-gemini-enum = Gemini принимает в «enum» только строки.
lint-gemini-empty-enum = Gemini не принимает пустую строку в «enum».
lint-gemini-not-object = Gemini принимает «{ $keyword }» только у объекта.
lint-gemini-untyped = У этой схемы нет «type», а Gemini в Vertex AI такую не принимает. Укажите, что в ней лежит.
lint-strict-characters = В строгом режиме все имена и допустимые значения вместе — не больше { $limit } символов, а в схеме их { $found }.
lint-strict-long-enum = В строгом режиме «enum», где значений больше { $values }, занимает не больше { $limit } символов, а здесь их { $found }.
lint-anthropic-unkept = SDK Anthropic не сохраняет здесь «{ $keyword }» для строгого режима.
lint-anthropic-all-of = Строгий режим закрывает каждую часть «allOf» отдельно и принимает лишь немногие его формы. Запишите всё одной схемой.
lint-anthropic-recursive = Строгий режим Anthropic не принимает схему, которая содержит саму себя. Ограничьте глубину или откажитесь от строгого режима.
lint-anthropic-limit = { $what ->
        [tools] У Anthropic строгих инструментов в одном запросе не больше { $limit }, а здесь их { $found }.
        [optional] У Anthropic необязательных параметров во всех строгих инструментах запроса не больше { $limit }, а здесь их { $found }.
       *[unions] У Anthropic параметров с несколькими типами во всех строгих инструментах запроса не больше { $limit }, а здесь их { $found }.
    }
lint-tool-count = { $basis ->
        [sdk] Инструментов у модели { $count }, а по SDK { $vendor } в одном запросе их может быть не больше { $limit }.
       *[reported] Инструментов у модели { $count }, а { $vendor }, по сообщениям пользователей, отклоняет запрос, если их больше { $limit }.
    } Выключите часть или разделите набор.
lint-look-alike = Модель может спутать { $tool } и { $other }: у них { $how ->
        [same] одинаковые
       *[near] почти одинаковые
    } { $only_in ->
        [en] параметры и описания на английском
        [ru] параметры и описания на русском
       *[none] описания и параметры
    }. Напишите в каждом описании, когда нужен именно этот инструмент.
lint-mcp-property = Схема каждого свойства должна быть объектом, иначе официальный клиент отклонит весь список инструментов.
lint-mcp-header-token = В «x-mcp-header» должно быть имя заголовка HTTP, без пробелов и разделителей.
lint-mcp-header-place = «x-mcp-header» допустим только у строкового, целого или логического свойства вне массивов, объединений и определений.
lint-mcp-header-repeated = Заголовок «{ $name }» уже занят другим свойством.
lint-argument-name = { $start ->
        [true] { $target } не принимает имя аргумента «{ $name }». Допустимо до { $limit } символов ({ $letters }), первый — не цифра.
       *[false] { $target } не принимает имя аргумента «{ $name }». Допустимо до { $limit } символов ({ $letters }).
    }
lint-boolean-schema = { $target } не принимает true или false вместо схемы.
lint-untyped = { $target } требует указать здесь «type».
lint-no-properties = { $target } не принимает объект без «properties».
lint-properties-list = «properties» должен быть объектом, а не списком.
lint-required-list = «required» должен быть списком имён и стоять рядом с «properties».
lint-required-undeclared = { $target } не принимает «{ $name }» в «required»: в этой схеме нет такого свойства.
lint-format = { $target } не принимает формат «{ $format }». Допустимы: { $known }.
lint-pattern = { $target } не принимает { $construct } в регулярном выражении.
lint-ref-siblings = { $target } не принимает другие слова рядом с «$ref»: { $keywords }.
lint-ref-not-pointer = { $target } принимает только «$ref» с путём внутри этой схемы, например «#/$defs/name».
lint-union-siblings = { $target } не принимает эти слова рядом с «{ $keyword }»: { $keywords }.
lint-imported-names = Аргументов переименовано, чтобы их приняли все поставщики моделей: { $count }, например «{ $old }» в «{ $new }». В запросе остаются имена из API.
lint-export-too-large = В этом формате инструменты заняли бы больше { $limit } МиБ. Экспортируйте набор поменьше.
lint-more = Похожих замечаний не показано: { $count }.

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
lint-fix-mention = «{ $keyword }» переносится в описание.
lint-fix-type = Схема получает тип, который из неё следует: { $kind }.
lint-fix-any-string = Схема допускает любое значение и становится строкой.
lint-fix-no-properties = Объект получает пустой «properties».
lint-fix-required-list = Имя переносится в список «required» объекта.
lint-fix-declare = «{ $name }» становится строковым свойством.
lint-fix-unrequire = «{ $name }» перестаёт быть обязательным.
lint-fix-wrap-ref = «$ref» переносится в отдельный «anyOf».
lint-fix-spread = Всё, что стоит рядом с «{ $keyword }», переносится в его варианты.
lint-fix-split-types = Список типов записывается через «anyOf».
lint-fix-mcp-property = Схема записывается объектом с тем же смыслом.
lint-fix-argument-name = Аргумент «{ $old }» получает имя «{ $new }». Тот, кто принимает вызов модели, должен вернуть прежнее.
lint-fix-tool-name = Инструмент получает имя «{ $name }», а если оно занято — с суффиксом.
lint-fix-json-schema = Вся схема записывается в «parametersJsonSchema»; предполагается, что там её примут.
lint-fix-with-others = Это устраняют остальные изменения.
lint-fix-json-in-string = Параметр становится строкой, а в описании говорится, какой JSON в неё класть. Обработчик должен его разобрать.

## Командная строка

lint-standing = { $standing ->
        [as_it_is] подходит как есть
        [on_export] подходит после экспорта
       *[refused] не подходит
    }
lint-basis = { $basis ->
        [docs] по документации
        [sdk] по коду SDK
       *[reported] по сообщениям пользователей
    }
lint-cli-counts = (ошибок: { $errors }, предупреждений: { $warnings })
lint-cli-tools = инструментов как есть: { $as_it_is }, после экспорта: { $on_export }, не подходит: { $refused }
lint-cli-effect = С этими исправлениями для { $target } вместо «{ $before }» будет «{ $after }».
lint-cli-no-effect = Остальные вердикты от этих исправлений не меняются.
lint-cli-rewrite = { $safe ->
        [true] исправление:
       *[false] при экспорте:
    }
lint-cli-diff = Схема { $tool } с исправлениями для { $target }:
lint-cli-only-own = На код выхода влияет только { $platform }. Добавьте --target ИМЯ, чтобы проверить для другого получателя и увидеть исправления построчно.
