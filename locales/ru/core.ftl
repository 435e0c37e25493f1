## JSON

json-too-large = Этот JSON больше { $limit } МиБ. Уменьшите его.
json-too-deep = Вложенность этого JSON больше { $limit } уровней. Упростите его.
json-too-many-values = Число значений в этом JSON больше { $count }. Разделите или уменьшите его.
import-too-many-values = Число значений во входных данных больше { $count }, считая все файлы и развёрнутые псевдонимы YAML. Импортируйте их по частям.
import-too-many-tools = Число инструментов больше { $count }. Разделите их на несколько наборов.
import-too-many-lines = Число строк в этом тексте больше { $count }. Импортируйте его по частям.
import-too-many-words = Число слов в этих командах больше { $count }. Импортируйте их по частям.
json-repeated-key = Ключ «{ $key }» повторяется: строка { $line }, столбец { $column }. Оставьте только один.
json-not-object = Ожидался объект JSON, получено: { $found }.
json-unfinished = JSON обрывается в строке { $line }, позиция { $column }. Проверьте, закрыты ли кавычки и скобки.
json-curly-quote = В строке { $line }, позиция { $column }, стоит типографская кавычка { $quote }. В JSON нужны прямые (").
json-single-quote = В строке { $line }, позиция { $column }, стоит одинарная кавычка. В JSON нужны двойные (").
json-trailing-comma = Лишняя запятая перед строкой { $line }, позиция { $column }. Удалите её.
json-invalid = Ошибка JSON в строке { $line }, позиция { $column }: { $expected ->
        [comma] нужна запятая или закрывающая скобка
        [colon] нужно двоеточие
        [key] нужен ключ в двойных кавычках
        [value] нужно значение, например текст в двойных кавычках
        [end] после его конца есть что-то ещё
        [escape] обратная косая черта в тексте пишется как \\
        [number] число записано неверно
        [quote] нужна закрывающая кавычка; перенос строки в тексте пишется как \n, а табуляция — как \t
       *[other] { $cause }
    }.

## Names and platforms

platform-unknown = Платформы «{ $name }» нет. Доступны: { $known }.
platform-not-http = Вызовы { $platform } — не обычные HTTP-запросы, поэтому к ним это неприменимо.
name-missing = Введите системное имя.
name-character = В имени не может быть «{ $character }». Допустимы только { $allowed }
name-too-long = Длина имени — { $length }. Сократите его до { $limit } символов.
left-out-disabled = Инструмент выключен.
left-out-blocked = Для него выбран режим «заблокирован».
left-out-app-only = Он не виден модели.

## Addresses and requests

url-missing = URL ещё не задан. Введите его, чтобы вызвать инструмент.
url-invalid = «{ $url }» — не абсолютный URL с http или https. Пример: https://api.example.com/tool.
url-has-credentials = В URL есть имя пользователя или пароль. Уберите их и сохраните пароль как секрет.
url-not-https = По http аргументы и ответы передаются без шифрования. Используйте https.
url-not-public = { $platform } не сможет вызвать { $host }: адрес не публичный. Локальные адреса храните в окружении.
origin-invalid = «{ $origin }» — не origin. Укажите только схему, хост и порт, например http://localhost:3000.
address-refused = Tooldesk не обращается к { $host }: на link-local-адресах находятся метаданные облака. Укажите другой адрес.
header-name-invalid = «{ $name }» не может быть именем заголовка. Используйте латиницу, цифры и дефис.
header-value-invalid = В значении { $name } есть перевод строки или управляющий символ. В заголовке они недопустимы.
reply-redirect = Сервер ответил { $status } и указал на { $location }. Перенаправления не выполняются: укажите конечный URL.
reply-byte-order-mark = Ответ начинается с метки порядка байтов (BOM). Tooldesk её пропустил, но платформа может не пропустить: отправляйте обычный UTF-8.
reply-repeated-key = В ответе повторяется ключ «{ $key }» (строка { $line }). Tooldesk прочитал последний, но парсеры ведут себя по-разному: передавайте его один раз.
reply-binary = Ответ имеет тип { $kind } и не является текстом, поэтому модель узнает только его тип и размер. Возвращайте текст или ссылку на файл.
reply-charset-unknown = В ответе указана кодировка «{ $charset }», которую Tooldesk не знает. Отправляйте UTF-8 и указывайте именно её.
reply-charset-broken = Ответ не является корректным текстом в { $charset }. Отправляйте UTF-8 или укажите настоящую кодировку в Content-Type.
attempt-interrupted = Tooldesk остановился во время этой попытки, и её исход неизвестен. Сервер мог выполнить действие.
elicitation-endless = Инструмент продолжал задавать вопросы после { $count } раундов, поэтому вызов завершился ошибкой.

## Secrets and signatures

secret-empty = Секрет пуст. Введите значение.
secret-white-space = В начале или в конце секрета есть пробелы, они сохранены. Если на сервере их нет, введите секрет заново.
secret-short = Секрет короче { $count } байт. Его легко подобрать, и он скрывается везде, где в ответе стоит то же слово или число.
credential-missing = Для вызова нужен API-ключ, токен или пароль, но он не задан. Сначала задайте его.
protected-value-missing = Защищённое значение «{ $key }» не задано. Сначала задайте его.
signing-key-form = Рецепт читает секрет как { $form }, но это не { $form }. Измените форму ключа или секрет.
signing-no-signature = Подписи нет ни в одном заголовке. Добавьте {"{signature}"} в один из них.
signing-body-unsigned = В подписываемом тексте нет {"{body}"}, поэтому тело запроса можно подменить.
signing-timestamp-unsent = Время подписывается, но не отправляется, и подпись нельзя проверить. Добавьте {"{timestamp}"} в заголовок.

## AgentBlit

agentblit-description-missing = AgentBlit требует описание.
agentblit-resource-uri = «{ $uri }» должен начинаться с ui://.
agentblit-visible-to-nobody = Инструмент должен быть виден модели, своему приложению или обоим.
agentblit-not-https = AgentBlit требует базовый URL с https.
agentblit-path-suffix = AgentBlit сам добавляет пути, поэтому в базовом URL пути быть не должно. Уберите «{ $suffix }».
agentblit-key-refused = Коннектор отклонил API-ключ (401). Проверьте ключ в его панели управления.
agentblit-whole-request-failed = Коннектор ответил { $status }, и все вызовы запроса завершились ошибкой. Сбой инструмента передавайте в поле «error» его строки со статусом 200.
agentblit-no-results = Ответ — не объект JSON с массивом «results».
agentblit-row-missing = В «results» нет строки с tool_call_id { $id }. Копируйте id каждого вызова в его строку.
agentblit-row-doubled = Строк с tool_call_id { $id } несколько. Прочитана первая.
agentblit-row-stray = В одной из строк указан tool_call_id { $id }, которого не было среди вызовов.
agentblit-row-empty = В строке для { $id } нет ни «result», ни «error», ни «elicitation_required».
agentblit-error-not-string = Поле «error» должно быть строкой.
agentblit-result-shape = В результате должно быть «content» (список текстовых блоков) или «structuredContent».
agentblit-elicitation-no-message = В «elicitation_required» нет «message», которое можно показать пользователю.
agentblit-elicitation-not-flat = Запрошенное свойство «{ $name }» — не string, number, integer или boolean. SDK AgentBlit допускает только эти типы.
