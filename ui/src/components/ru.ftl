## Common words

ui-save = Сохранить
ui-cancel = Отмена
ui-close = Закрыть
ui-delete = Удалить
ui-remove = Убрать
ui-discard-title = Закрыть без сохранения?
ui-discard-body = То, что вы ввели в окне «{ $title }», не сохранено.
ui-discard = Не сохранять
ui-keep-editing = Продолжить ввод
ui-copy = Копировать
ui-copied = Скопировано
ui-retry = Повторить
ui-more = Другие действия
ui-loading = Загрузка…
ui-progress = { $done } из { $total }
ui-show-more = Показать ещё ({ $count })
ui-unexpected = В Tooldesk произошёл внутренний сбой: { $cause }
ui-severity-error = Ошибка
ui-severity-warning = Предупреждение
ui-severity-note = Примечание

## What a field takes

ui-count-refused = Введите целое число, не больше девяти цифр.
ui-number-refused = Введите целое число от { $min } до { $max }.
ui-numbers-refused = Введите целые числа через запятую с пробелом, например 1, 5, 30.
ui-statuses-refused = Введите статусы от 100 до 599, например 200, 204.
ui-failures-refused = Введите статусы от 300 до 599 или их классы, например 429, 5xx.

## Units

unit-bytes = { $value } Б
unit-kib = { $value } КиБ
unit-mib = { $value } МиБ
unit-ms = { $value } мс
unit-s = { $value } с
unit-min = { $value } мин
unit-h = { $value } ч

## Code

ui-changes = Изменения
ui-same-lines = { $count ->
    [one] { $count } строка без изменений
    [few] { $count } строки без изменений
   *[other] { $count } строк без изменений
}
ui-more-characters = … (не показано символов: { $count })
ui-editor-Find = Найти
ui-editor-Replace = Заменить на
ui-editor-next = Далее
ui-editor-previous = Назад
ui-editor-all = Все
ui-editor-match-case = С учётом регистра
ui-editor-regexp = Шаблон
ui-editor-by-word = Слово целиком
ui-editor-replace = Заменить
ui-editor-replace-all = Заменить все
ui-editor-close = Закрыть

## Secrets

ui-secret-hidden = секрет скрыт
ui-secret-in_keyring = в связке ключей
ui-secret-sealed = зашифрован в хранилище
ui-secret-unreadable = не читается
ui-secret-unreadable-hint = Сохранённое значение не читается, поэтому вызовы с ним не отправляются. Разблокируйте связку ключей или замените значение.
ui-secret-not-set = Не задан
ui-secret-blank-keeps = Пустое поле сохранит текущий
ui-secret-replace = Заменить
ui-secret-keep = Не менять
ui-secret-generate = Создать
ui-secret-show = Показать
ui-secret-hide = Скрыть
ui-secret-copy-now = Скопируйте значение сейчас, если оно нужно: после сохранения его нельзя будет увидеть.

## What a merge does. A field that is not named here has the form's word.

ui-source-changed = Изменилось в источнике
ui-yours-kept = Ваше, и оно остаётся
ui-and-more = и ещё { $count }
ui-change-added = добавлено
ui-change-removed = убрано
ui-change-changed = изменено
ui-change-conflict = две правки
ui-change-loosens = ослабляет
ui-side-mine = Оставить моё
ui-side-theirs = Взять из источника
ui-value-none = Не задано
ui-value-true = Да
ui-value-false = Нет
ui-value-show = Показать значение
ui-value-before = Было
ui-value-after = Стало
ui-field-name = Имя
ui-field-destructive = Опасный
ui-field-http = Запрос
ui-field-http-method = Метод
ui-field-http-fixed = Постоянное значение
ui-field-http-arguments = Место в запросе для
ui-field-http-auth = Аутентификация
ui-field-execution-mode = Режим выполнения
ui-field-hints-read_only = Подсказка «только чтение»
ui-field-hints-destructive = Подсказка «опасный»
ui-field-hints-idempotent = Подсказка «идемпотентный»
ui-field-hints-open_world = Подсказка «внешний мир»
ui-field-app-visible_to_model = Может вызывать модель
ui-field-app-visible_to_app = Может вызывать приложение
ui-field-input_schema-required = Обязательные параметры
ui-field-reply = Поля ответа
ui-field-drupal = Настройки Drupal
ui-field-execution-timeout_s = Тайм-аут, с
ui-field-retries = Повторы
ui-field-retries-count = Число повторов
ui-field-retries-delay_s = Пауза перед повтором, с
ui-field-retries-backoff = Рост пауз
ui-field-retries-except_statuses = Статусы без повтора
ui-field-arguments_at_root = Только аргументы, без конверта
ui-field-strict = Строгий режим
ui-field-other_keys = Сохранённые поля
ui-field-other_keys-vapi = Сохранено из Vapi
ui-field-other_keys-retell = Сохранено из Retell
ui-field-other_keys-elevenlabs = Сохранено из ElevenLabs
ui-field-envelope = Конверт
ui-field-envelope-body = Конверт: тело запроса
ui-field-envelope-result = Конверт: где результат
ui-field-envelope-error = Конверт: где ошибка
ui-field-envelope-failed = Конверт: признак ошибки
ui-field-envelope-rows = Конверт: строки ответа
ui-field-envelope-success = Конверт: успешные статусы
ui-field-envelope-retry = Конверт: повторы
ui-field-envelope-max_characters = Конверт: сколько символов читает модель
ui-field-envelope-escapes = Конверт: экранирование
ui-field-envelope-content_type = Конверт: Content-Type
ui-field-envelope-id_form = Конверт: вид идентификатора вызова
ui-field-envelope_variant = Форма вызова
ui-field-cases = Сценарии
ui-field-secret = Секрет во всех инструментах, где он отправляется как
ui-field-signing = Рецепт подписи
ui-field-synced = Есть в каталоге сервера
ui-field-listed_name = Имя на сервере
ui-field-trials = Испытание
ui-field-reserved_names = Имена инструментов Virtual MCP
ui-open-setting = Открыть настройку
ui-open-doctor = Открыть диагностику подписи
ui-all-tabs = Все вкладки
