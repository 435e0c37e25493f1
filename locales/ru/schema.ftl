## Значение не подходит под схему

schema-value-missing = Параметр «{ $name }» обязателен. Задайте значение.
schema-value-unknown = В схеме нет параметра «{ $name }». Удалите его.
schema-value-type = Ожидается { $expected }, а получено { $found }.
schema-value-enum = Выберите одно из значений: { $options }.
schema-value-const = Значение должно быть равно { $expected }.
schema-value-minimum = Значение должно быть не меньше { $limit }.
schema-value-maximum = Значение должно быть не больше { $limit }.
schema-value-above = Значение должно быть больше { $limit }.
schema-value-below = Значение должно быть меньше { $limit }.
schema-value-multiple = Значение должно быть кратно { $step }.
schema-value-short = Текст слишком короткий. Наименьшая длина: { $count }.
schema-value-long = Текст слишком длинный. Наибольшая длина: { $count }.
schema-value-few-items = Слишком мало элементов. Нужно не меньше { $count }.
schema-value-many-items = Слишком много элементов. Нужно не больше { $count }.
schema-value-few-properties = Слишком мало свойств. Нужно не меньше { $count }.
schema-value-many-properties = Слишком много свойств. Нужно не больше { $count }.
schema-value-repeated = Два элемента совпадают. Удалите один.
schema-value-pattern = Текст не соответствует шаблону { $pattern }
schema-value-slow-pattern = Шаблон из схемы проверяется на этом тексте слишком долго. Упростите шаблон.
schema-value-format = Текст не соответствует формату { $format }.
schema-value-forbidden = Схема не допускает здесь никакого значения. Удалите его.
schema-value-no-branch = Значение не подходит ни под один из вариантов схемы.
schema-value-many-branches = Значение подходит под несколько вариантов «oneOf», а должно ровно под один.
schema-value-name = Схема не допускает свойства с именем { $name }.
schema-value-keyword = Значение нарушает правило схемы «{ $keyword }».
schema-value-unexplained = Аргументы не подходят под схему, но вариантов слишком много, чтобы указать место. Попробуйте аргументы поменьше.

## Схема не компилируется

schema-invalid-type = Типа { $value } не существует. Укажите string, number, integer, boolean, array, object или null.
schema-invalid-required = «required» — это список имён рядом с «properties». Укажите это свойство в списке родителя.
schema-invalid-tuple = Список в «items» — запись из draft 7. Переименуйте его в «prefixItems».
schema-invalid-pattern = Регулярное выражение { $pattern } неверно или слишком велико.
schema-invalid-keyword-type = В «{ $keyword }» ожидается { $expected }, а не { $found }.
schema-invalid-keyword = JSON Schema не допускает { $value } в «{ $keyword }».
schema-ref-missing = Ссылка «{ $reference }» ни на что в этой схеме не указывает. Исправьте её или добавьте определение.
schema-ref-outside = Ссылка «{ $reference }» ведёт за пределы схемы и не загружается. Скопируйте определение в «$defs».
schema-ref-invalid = Не удалось разрешить «$ref», «$id» или «$schema»: { $cause }
schema-ref-cycle = Схема ссылается сама на себя, ничего не описывая. Направьте её «$ref» на другое определение.
schema-ref-chain = Больше { $limit } схем подряд ссылаются одна на другую. Сократите цепочку.

## Плоский список строк, чисел и логических значений

schema-scalars-unsupported = У «{ $name }» тип { $kind }, а на этой платформе есть только string, number и boolean. Передавайте JSON в строке или разбейте параметр на несколько.
schema-scalars-root-union = Платформа принимает один плоский список параметров, и «{ $keyword }» не может выбирать из нескольких. Создайте по инструменту на каждый.
schema-scalars-nullable = На этой платформе нет null, поэтому «{ $name }» становится необязательным.
schema-scalars-described = Платформа хранит только тип «{ $name }», поэтому в описание добавляется { $constraints }.

## Список параметров

schema-row-gone = Этот параметр изменился в режиме JSON Schema. Попробуйте ещё раз.
schema-name-empty = У параметра должно быть имя.
schema-name-taken = Параметр «{ $name }» уже есть. Выберите другое имя.
schema-choice-kind = Вариант { $text } — не значение типа { $kind }, и тогда не подошло бы ни одно значение. Сначала измените или уберите варианты.
schema-typed-value = { $text } — не значение типа { $kind }.
parameter-name-breaks-url = Этот параметр стоит в URL, поэтому в его имени не может быть фигурных скобок, /, ? и #.
parameter-still-sent-as = В запросе он по-прежнему называется «{ $name }». Изменить это можно в столбце «Под именем» раздела «Куда попадают значения».
parameter-field-sent-anew = Поле внутри параметра отправляется под новым именем: API больше не получит «{ $name }».
parameter-leaves-url = Он исчезнет и из URL, который станет таким: { $url }
