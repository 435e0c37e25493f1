## Чтение текста

formats-empty = Читать нечего: текст пуст.
formats-too-large = Данные больше { $limit } МиБ. Разделите их или оставьте только нужные инструменты.
formats-yaml-invalid = Ошибка в YAML в строке { $line }, столбце { $column }: { $cause }.
formats-yaml-alias-cycle = Ссылка YAML в строке { $line }, столбце { $column } указывает на значение, внутри которого стоит сама. Для рекурсии используйте $ref.
formats-yaml-aliases-too-large = После раскрытия ссылок YAML файл больше { $limit } МиБ. Сократите число ссылок.
formats-yaml-complex-key = Ключ YAML, который кончается в строке { $line }, столбце { $column }, — список или словарь. Если это шаблон в фигурных скобках, возьмите его в кавычки.
formats-yaml-duplicate-key = Ключ YAML «{ $key }» встречается второй раз, около строки { $line }. Удалите один или разделите документы строкой ---.
formats-yaml-merge = Ключу слияния YAML (<<) около строки { $line }, столбца { $column } нужен словарь или список словарей.

## Записи

formats-not-toolset-file = Это не файл набора: в нём нет ключа «tooldesk». Преобразуйте его командой: tooldesk convert FILE --format tooldesk
formats-version = У файла набора версия { $version }, а этот Tooldesk читает версию { $known }. Обновите Tooldesk или исправьте ключ «tooldesk».
formats-name-repeated = В файле два инструмента с именем «{ $name }». Переименуйте один.
formats-unknown-key = Неизвестный ключ { $place }. Здесь допустимы: { $known }.
formats-key-missing = Ключ { $place } отсутствует или пуст. Добавьте его.
formats-wrong-type = В { $place } нужен тип JSON { $expected }, а указан { $found }.
formats-bad-value = Значение { $place } не подходит: { $cause }.
formats-entry-not-object = Инструмент должен быть объектом JSON, а у этой записи тип { $found }.
formats-entry-nameless = У записи нет имени. Добавьте его.
