## Чтение текста

formats-empty = Читать нечего: текст пуст.
formats-too-large = Данные больше { $limit } МиБ. Разделите их или оставьте только нужные инструменты.
formats-not-utf8 = { $path } — не текст в UTF-8, см. строку { $line }. Сохраните файл в UTF-8.
formats-yaml-no-break-space = В строке { $line } для отступов использованы неразрывные пробелы: так бывает с текстом с веб-страницы. Замените их обычными.
formats-yaml-invalid = Ошибка в YAML в строке { $line }, столбце { $column }: { $cause }.
formats-yaml-alias-cycle = Ссылка YAML в строке { $line }, столбце { $column } указывает на значение, внутри которого стоит сама. Для рекурсии используйте $ref.
formats-yaml-aliases-too-large = После раскрытия ссылок YAML файл больше { $limit } МиБ. Сократите число ссылок.
formats-yaml-complex-key = Ключ YAML, который кончается в строке { $line }, столбце { $column }, — список или словарь. Если это шаблон в фигурных скобках, возьмите его в кавычки.
formats-yaml-duplicate-key = Ключ YAML «{ $key }» встречается второй раз, около строки { $line }. Удалите один или разделите документы строкой ---.
formats-yaml-merge = Ключу слияния YAML (<<) около строки { $line }, столбца { $column } нужен словарь или список словарей.

## Записи

formats-not-toolset-file = Это не файл набора: в нём нет ключа «tooldesk». Преобразуйте его командой: tooldesk convert FILE --format tooldesk
formats-version = У файла набора версия { $version }, а этот Tooldesk читает версию { $known }. Обновите Tooldesk или исправьте ключ «tooldesk».
on-line = Строка { $line }. { $text }
formats-conflict-markers = В строке { $line } маркер конфликта git. Разрешите конфликт и удалите строки <<<<<<<, ======= и >>>>>>>. Если это часть текста, запишите его одной строкой в двойных кавычках.
formats-edit-encoding = Строка { $line } в файле не в кодировке UTF-8, и запись её испортит. Сохраните файл в UTF-8 в своём редакторе.
formats-edit-wrapped = В этом файле набор окружён другим текстом, например стоит в блоке кода. Оставьте в файле только набор и повторите.
formats-edit-unfaithful = Tooldesk не может внести это изменение, не затронув остальной файл, поэтому файл остался прежним. Внесите изменение в своём редакторе.
formats-name-repeated = В файле два инструмента с именем «{ $name }». Переименуйте один.
formats-unknown-key = Неизвестный ключ { $place }. Здесь допустимы: { $known }.
formats-key-missing = Ключ { $place } отсутствует или пуст. Добавьте его.
formats-wrong-type = В { $place } нужен тип JSON { $expected }, а указан { $found }.
formats-rounded = В { $place } указано { $given }, а принято { $taken }: Tooldesk хранит только целые секунды и количества.
formats-bad-value = Значение { $place } не подходит: { $cause }.
formats-entry-not-object = Инструмент должен быть объектом JSON, а у этой записи тип { $found }.
formats-entry-nameless = У записи нет имени. Добавьте его.

## Импорт

formats-unrecognised = Инструменты не найдены. Tooldesk читает свои файлы наборов; инструменты OpenAI, Anthropic, Gemini, Bedrock, MCP, AgentBlit и Senler; конфигурацию Drupal; OpenAPI; коллекции Postman; сценарии n8n; команды curl; HAR; файлы .http и запросы HTTP.
formats-no-tools = Формат знаком, но собственных инструментов в файле нет.
formats-only-schema = Это JSON Schema, а не инструмент. Вставьте её в параметры инструмента или оберните в объект с ключами «name» и «parameters».
formats-error-reply = Это ошибка сервера, а не его инструменты: { $cause }
formats-several-documents = В тексте несколько документов, и один из них — целый API или набор. Импортируйте каждый отдельным файлом.
formats-folder-empty = В папке { $path } нет файлов JSON, YAML, HAR или .http.
formats-built-in = Встроенные инструменты поставщика описывать не нужно, они пропущены: { $names }.
formats-parameters-unread = Похоже, параметры лежат под ключом «{ $key }», который Tooldesk здесь не читает. Переименуйте его в «parameters» (для MCP — в «inputSchema») и повторите импорт.
formats-free-form = Этот инструмент принимает произвольный текст, а так умеет только OpenAI. Он получает один строковый параметр «input»; его грамматика не сохраняется.
formats-drupal-id = «{ $id }» — недопустимый id для Drupal. Используйте от 1 до 54 знаков из a-z, 0-9 и _, в файле и на сайте.
formats-envelope-dropped = В файле не тот конверт, который отправляет набор «{ $toolset }», а конверт у набора один. Инструменты из файла будут вызываться так же, как остальные. Чтобы сохранить их конверт, импортируйте файл в новый набор.
formats-no-such-value = Во входных данных нет значения «{ $name }». Значения каждого инструмента и их ключи покажет `--dry-run --json`.
formats-ruled-both-ways = «{ $name }» указано и как секрет, и как не секрет. Выберите одно.
formats-too-many-credentials = В нём больше { $limit } значений, похожих на ключи и пароли. Сократите пример.
formats-fate-ordinary = не секрет
formats-fate-secret = секрет
formats-fate-dropped = убрано
formats-fate-stays = остаётся на виду
formats-reason-ruled = так решили вы
formats-reason-place = это авторизация запроса
formats-reason-variable = взято из секретной переменной
formats-reason-name = судя по имени
formats-reason-jwt = это JWT
formats-reason-known_key = имеет вид ключа API
formats-reason-random = похоже на случайный токен
formats-reason-holds = внутри есть ключ или пароль
formats-value-tools = { $count ->
        [one] { $count } инструмент
        [few] { $count } инструмента
       *[other] { $count } инструментов
    }
formats-cli-credentials = Учётные данные
formats-cli-overrule = Чтобы решить иначе, импортируйте с --not-secret ИМЯ или --secret ИМЯ. Набор запомнит ваш выбор.
formats-cli-no-yaml = Формат { $format } не записывается как YAML. Уберите --yaml.
formats-cli-language-stated = В этом формате язык текстов указан явно. Уберите --language.
formats-cli-two-toolsets = Названы два набора: «{ $one }» и «{ $other }». Оставьте один.
formats-cli-serve-json = Без --port вывод serve — это сам протокол. Уберите --json.
formats-cli-private-rotation = Ротация бывает только у секрета подписи. Уберите --private.
formats-binding-unused = { $platform } всегда отправляет собственный подписанный запрос, поэтому методы, места аргументов и аутентификация этих инструментов не применятся. Чтобы вызывать API так, как описано в файле, выберите платформу HTTP.
formats-changed-since-preview = После предпросмотра файл изменился, поэтому ничего не импортировано. Посмотрите предпросмотр ещё раз.
formats-secrets-found = Учётные данные из файла ({ $count }) сохраняются как секреты, только для адресов из этого файла.
formats-timeout-zero = Тайм-аут должен быть не меньше секунды.
formats-bulk-unusable = { $platform } не может использовать такое значение { $field }, поэтому инструменты не изменены.
formats-bulk-placeholder = В URL нечем заполнить {"{"}{ $name }{"}"}. Подставляется только {"{name}"}.
formats-bulk-instant = { $tool } отвечает сразу, без повторов. Выберите заодно режим с повторами или не меняйте окно повторов.
settings-idle = { $platform } не использует: { $fields }. Это хранится на случай смены платформы и на вызовы не влияет.
settings-recipe-idle = Рецептом из «signing» не подписывается ни один вызов. Выберите в «auth» подпись (signature).
settings-id-unknown = Идентификатор «{ $key }» не отправляет ни одна платформа. Эта отправляет: { $known }.
signing-brace = У фигурной скобки в { $text } нет пары, и подстановка была бы подписана или отправлена как обычный текст.
signing-placeholder = Здесь нечем заполнить { $name }. Допустимы: { $known }.
signing-header-replaced = Заголовок { $name } будет заменён до отправки. Назовите его иначе.

## Экспорт

formats-unknown = Формата экспорта «{ $name }» нет. Выберите один из: { $known }.
formats-curl-per-call = Команда curl — это один вызов, а не набор. Нажмите «Копировать как curl» на панели вызова или выполните: tooldesk call TOOLSET/TOOL --dry-run --curl
formats-unwritable = Не удалось записать { $path }: { $cause }. Файл не изменился.
formats-renamed = Переименован в { $name }: имя было недопустимым или повторялось.
formats-left-out-disabled = Не включён: он выключен, а этот формат предложил бы его модели.
formats-left-out-blocked = Не включён: он заблокирован, а этот формат предложил бы его модели.
formats-left-out-app-only = Не включён: он скрыт от модели, а этот формат предложил бы его ей.
formats-left-out-broken = Не включён, пока это не исправлено.
formats-credential-stripped = В определении был записан пароль или токен, в экспорт он не попал. Храните его как секрет.
formats-onto-own-file = Набор связан с файлом { $path }, и каждое сохранение уже записывается туда. Экспорт не выполнен. Чтобы получить копию, выберите другой файл.
formats-onto-linked-file = С файлом { $path } связан набор «{ $toolset }», и этот экспорт заменил бы его. Выберите другой файл или сначала удалите связь.
confirm-export-changed = В файле { $path } есть изменения, которых Tooldesk не читал, и экспорт их отменит. Чтобы их сохранить, сначала импортируйте файл. Всё равно заменить?
confirm-export-differs = Набор в файле { $path } отличается от этого экспорта, а без хранилища Tooldesk не знает, кто его менял. Заменить?
confirm-export-whole = { $path } — файл набора, и экспорт заменит его целиком, вместе с комментариями. Всё равно заменить?
confirm-export-broken = { $path } — файл набора с ошибкой в строке { $line }, поэтому экспорт заменит его целиком, вместе с комментариями. Всё равно заменить?
confirm-export-key-of-tool = Похоже, в URL инструмента «{ $tool }» есть ключ: «{ $name }». Ключей в URL этого экспорта: { $count }. Ими сможет воспользоваться любой, кто его прочитает. Всё равно записать?
confirm-export-key-of-toolset = Похоже, в URL из настроек набора есть ключ: «{ $name }». Ключей в URL этого экспорта: { $count }. Ими сможет воспользоваться любой, кто его прочитает. Всё равно записать?
confirm-export-key-of-envelope = Похоже, в конверте или идентификаторах есть ключ: { $names }. Им сможет воспользоваться любой, кто прочитает экспорт. Всё равно записать?
formats-key-in-envelope = Похоже, в конверте или идентификаторах есть ключ: «{ $name }». Вызовам он нужен как есть, поэтому не публикуйте этот экспорт.
formats-envelope-not-carried = В этом формате нет места для конверта набора. Оно есть в файле набора.
formats-key-in-url = Похоже, в URL есть ключ: «{ $name }». Платформе нужен URL целиком, поэтому не публикуйте этот экспорт.
formats-secrets-dropped = Учётные данные из исходного файла ({ $count }) в результат не попали.
formats-gemini-json-schema = Поле «parameters» в Gemini не выражает эту схему, поэтому она записана в «parametersJsonSchema». Какие ключевые слова там допустимы, не опубликовано.
formats-drupal-no-plugin = Не указан tool_id, и Drupal пропустит эту конфигурацию. Введите id плагина Tool API.
formats-not-carried = В этом формате нет места для { $part ->
    [title] названия
    [response_description] описания ответа
    [agent_description] описания для агента
    [url] URL
    [input_schema] параметров
    [output_schema] схемы результата
    [permission] разрешения, поэтому подтверждение запрашиваться не будет
    [execution] режима выполнения, тайм-аута и повторов
    [retries] числа повторов
    [arguments_at_root] режима «только аргументы»
    [strict] строгого режима
    [other_keys] полей, сохранённых из файла другой платформы
    [operation] операции и признака разрушительности
    [hints] подсказок MCP
    [configurable] настройки при добавлении
    [instances] экземпляров
    [app] приложения и его видимости
    [http] метода, мест аргументов и аутентификации
    [reply] выбранных полей ответа, поэтому модель получит его целиком
    [drupal] ключей конфигурации Drupal
    [cases] сценариев
   *[translation] второго языка
} ({ $count ->
    [one] { $count } инструмент
    [few] { $count } инструмента
   *[other] { $count } инструментов
}: { $tools }).

## Листы для копирования

formats-sheet-on = Включить
formats-sheet-off = Не включать
formats-sheet-name = Name (имя)
formats-sheet-description = Description (описание)
formats-sheet-endpoint = Endpoint URL (адрес)
formats-sheet-schema = Input schema (схема)
formats-sheet-secret = Signing secret (секрет подписи)
formats-sheet-secret-set = Введите секрет, который проверяет ваш обработчик. Сохранённый секрет Tooldesk не показывает.
formats-sheet-secret-none = В Tooldesk не задан
formats-sheet-enabled = Enabled (включён)
formats-sheet-title = { $language ->
    [ru] Название · русский
   *[en] Название · английский
}
formats-sheet-short = { $language ->
    [ru] Краткое описание · русский
   *[en] Краткое описание · английский
}
formats-sheet-response = { $language ->
    [ru] Описание ответа · русский
   *[en] Описание ответа · английский
}
formats-sheet-system-name = Системное имя
formats-sheet-handler = URL обработчика
formats-sheet-for-agent = Техническое описание для агента
formats-sheet-parameter-name = Параметр { $number } · имя
formats-sheet-parameter-type = Параметр { $number } · тип
formats-sheet-parameter-description = Параметр { $number } · описание
formats-sheet-parameter-required = Параметр { $number } · обязательный
formats-sheet-type = { $kind }
formats-sheet-configurable = Настраивать при добавлении
formats-sheet-multiple = Разрешить добавлять несколько раз
formats-sheet-mode = Режим выполнения
formats-sheet-timeout = Тайм-аут HTTP-попытки
formats-sheet-retry = Окно повторов
formats-mode-instant = Мгновенное выполнение
formats-mode-wait_result = Ожидание результата
formats-mode-background = Фоновая операция
formats-retry-none = Не выбрано
formats-retry-5m = 5 минут
formats-retry-3h = 3 часа
formats-retry-1d = 1 день
formats-seconds = { $count } с

## Командная строка

formats-cli-new = новый
formats-cli-changed = изменён
formats-cli-removed = удалён
formats-cli-renamed-from = в файле: { $name }
formats-cli-skipped = пропущено: { $name }: { $reason }
formats-cli-settings = Настройки набора
formats-cli-summary = { $toolset } ({ $platform }), из { $format }: новых { $new }, изменённых { $changed }, без изменений { $unchanged }, пропущено { $skipped }.
formats-cli-absent = В наборе есть инструменты, которых нет в файле ({ $count }). Чтобы удалить их, добавьте --prune.
formats-cli-nothing-written = Ничего не записано.
formats-cli-written = { $count ->
    [one] { $count } инструмент записан в { $path }.
    [few] { $count } инструмента записаны в { $path }.
   *[other] { $count } инструментов записано в { $path }.
}
formats-cli-more-notes = … и другие примечания ({ $count }). Все они выводятся с --json.
