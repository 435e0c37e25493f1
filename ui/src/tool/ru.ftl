## The list

tools-heading = Инструменты
tools-new = Новый
tools-unsaved-new = Несохранённый инструмент
tools-no-match = Такого нет ни в именах, ни в названиях, ни в описаниях, ни в URL.
tools-badge-signing = подпись
tools-badge-credential = ключ
tools-badge-unreadable = секрет не читается
tools-badge-retrying = повтор
tools-badge-disabled = выключен
tools-badge-problems = { $count ->
    [one] { $count } ошибка
    [few] { $count } ошибки
   *[other] { $count } ошибок
}
tools-empty-title = В этом наборе пока нет инструментов
tools-empty-body = Создайте первый или импортируйте их из файла набора, OpenAPI, Postman или curl.
tools-empty-sync = Подключитесь, чтобы прочитать их из каталога сервера, или создайте инструмент вручную.
tools-connect = Подключиться
tools-selected = Выбрано инструментов: { $count }
tools-and-more = { $names } и ещё { $count }
tools-clear-selection = Снять выбор
tools-selection-actions = Для всех выбранных
tools-enable = Включить
tools-disable = Выключить
tools-delete-title = { $count ->
    [one] Удалить { $count } инструмент?
    [few] Удалить { $count } инструмента?
   *[other] Удалить { $count } инструментов?
}
}

## The open tool

tool-tabs = Разделы инструмента
tool-definition = Определение
tool-test-panel = Тестовый вызов
tool-panel-width = Ширина правой панели
tool-duplicate = Создать копию
tool-enable = Включить инструмент
tool-disable = Выключить инструмент
tool-delete = Удалить инструмент…
tool-delete-title = Удалить «{ $name }»?

## The form. An id that ends with a platform's name is that console's own word.

form-stays = только в Tooldesk
form-shared = общий для набора
form-optional = необязательно
form-model-reads = читает модель
form-synced = Определение взято из каталога сервера, поэтому его поля нельзя менять. Переводы, разрешение и сценарии — ваши, при обновлении они сохраняются.
form-synced-drupal = Название, описание, схемы и подсказки приходят с сайта, поэтому их нельзя менять. Плагин, своё описание и включение относятся к конфигурации и при обновлении сохраняются.
form-enabled = Включён
form-in-en = На английском
form-in-ru = На русском
form-language-en = англ.
form-language-ru = рус.

form-texts = Имя и описание
form-name = Системное имя
form-name-drupal = Машинное имя
form-title = Название
form-description = Описание
form-response_description = Описание ответа
form-response_description-hint = Объясняет пользователям, что возвращает инструмент. Заполните оба языка или ни одного.
form-agent_description = Своё описание
form-agent_description-hint = Модель читает его вместо описания самого плагина.
form-agent_description-remove = Убрать это описание

form-endpoint = Обработчик
form-url = URL
form-base_url = Базовый URL
form-base_url-mcp = URL сервера
form-base_url-drupal = URL сайта
form-change-in-settings = Изменить
form-secret-own = собственный, в приоритете
form-secret-only-own = только для этого инструмента
form-secret-optional = Необязательно. Без секрета вызовы уходят без подписи.
form-secret-falls-back = Пока своего секрета нет, вызовы подписываются секретом набора.
form-input_schema = Параметры

form-execution = Выполнение
form-mode = Режим выполнения
form-mode-instant = Мгновенно
form-mode-wait_result = Ждать результат
form-mode-background = В фоне
form-mode-instant-hint = Агент ждёт один ответ и читает его тело. Повторов нет.
form-mode-wait_result-hint = Вызов ставится в очередь, агент продолжает после успешного ответа.
form-mode-background-hint = Вызов ставится в очередь. Агент не ждёт и ничего не читает.
form-timeout = Тайм-аут
form-retry = Окно повторов
form-retry-none = Не выбрано
form-retry-5m = 5 минут
form-retry-3h = 3 часа
form-retry-1d = 1 день
form-in-seconds = секунды
form-async = Асинхронный
form-async-hint = Агент продолжает, не дожидаясь ответа, и ничего не читает.
form-strict = Строгий
form-strict-hint = Поставщик модели сам следит, чтобы аргументы отвечали схеме, но принимает не всякую схему: см. «Совместимость».
form-arguments_at_root = Отправлять только аргументы
form-arguments_at_root-hint = Тело — одни аргументы, без имени инструмента и сведений о вызове.
form-retries-count = Повторов
form-retries-delay_s = Первая пауза
form-retries-backoff = Рост пауз
form-retries-except_statuses = Не повторять статусы
form-backoff-fixed = Постоянные
form-backoff-exponential = Удваиваются
form-retry-waits = Неудачный вызов повторяется через { $times }.
form-schedule = { $count } попыток: сразу, затем через { $times }.

form-adding = Добавление к агенту
form-configurable = Настраивать при добавлении
form-configurable-hint = Сначала пользователь выбирает аккаунт или другие настройки, и они передаются в каждом вызове.
form-allow_multiple = Разрешить добавлять несколько раз
form-instances = Экземпляры
form-instance = Тестовый экземпляр { $number }
form-instance-add = Добавить экземпляр
form-instance-id = ID экземпляра
form-instance-remove = Убрать этот экземпляр
form-instance-remove-title = Убрать этот экземпляр?
form-instance-remove-body = Его сохранённые защищённые значения останутся для прежних версий. После сохранения их можно удалить в разделе «Неиспользуемые секреты».
form-configuration = Настройки
form-protected = защищённое значение
form-protected-key = Новый защищённый ключ
form-protected-add = Добавить
form-protected-remove = Убрать ключ { $key }
form-protected-hint = Защищённые значения — это секреты: они передаются в теле запроса и скрыты везде, кроме него.

form-behaviour = Поведение
form-permission = Разрешение
form-permission-always_allow = Всегда разрешать
form-permission-needs_approval = С подтверждением
form-permission-blocked = Заблокирован
form-permission-always_allow-hint = Вызовы отправляются без вопросов.
form-permission-needs_approval-hint = Каждый вызов ждёт согласия пользователя.
form-permission-blocked-hint = Модель не видит инструмент, вызовы не отправляются.
form-operation = Операция
form-operation-hint = Если инструмент не только читает, проверка спросит перед вызовом.
form-operation-unset = Не указана
form-operation-explain = Пояснение (только чтение)
form-operation-read = Чтение (только чтение)
form-operation-transform = Преобразование (только чтение)
form-operation-trigger = Запуск действия
form-operation-write = Запись
form-destructive = Опасный: может удалить или перезаписать данные
form-hints = Подсказки
form-hint-read_only = Только чтение
form-hint-destructive = Опасный
form-hint-idempotent = Идемпотентный
form-hint-open_world = Внешний мир
form-hint-unset = Не заявлено
form-hint-yes = Да
form-hint-no = Нет
form-output_schema = Схема результата

form-app = Приложение и видимость
form-app-uri = Ресурс интерфейса
form-visible_to_model = Может вызывать модель
form-visible_to_app = Может вызывать приложение

form-help = Что важно знать о { $platform }
form-help-agentblit =
    AgentBlit читает каталог только при подключении или переподключении коннектора.
    Сообщайте об ошибке отдельного вызова в его строке со статусом 200, чтобы остальные вызовы пакета выполнились.
