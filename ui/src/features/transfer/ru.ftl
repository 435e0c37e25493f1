transfer-title = Импорт и экспорт
transfer-direction = Направление
transfer-import = Импорт
transfer-export = Экспорт
transfer-about-export = В экспорте нет секретов, а сами инструменты не меняются.
transfer-command-import = Импортировать инструменты
transfer-command-export = Экспортировать этот набор

## Импорт

transfer-drop = Или перетащите файлы или папку в окно
transfer-drop-here = Отпустите, чтобы открыть предпросмотр импорта
transfer-formats = Файл набора; инструменты OpenAI, Anthropic, Gemini, Bedrock, MCP, AgentBlit или Senler; инструмент или целый агент из Vapi, Retell или ElevenLabs; конфигурация Drupal; OpenAPI; коллекция Postman с окружениями; сценарий n8n; команды curl; HAR; файл .http; настройки MCP-клиента. Формат определяется по содержимому.
transfer-choose-file = Выбрать файл…
transfer-choose-folder = Выбрать папку…
transfer-paste = Вставленный текст
transfer-paste-example = Вставьте один инструмент, список, целый запрос к API или команду curl
transfer-url = URL описания API
transfer-file = Файл…
transfer-paste-button = Вставить
transfer-fetch = Загрузить
transfer-fetching = Чтение источника…
transfer-fetch-likely = Попробовать этот адрес
transfer-fetch-with-token = Загрузить с токеном
transfer-token = Токен
transfer-token-show = Для этого URL нужен токен
transfer-token-hint = Отправляется как Bearer-токен только этому серверу и хранится как секрет для обновлений.
transfer-token-kept = Используется сохранённый токен
transfer-found-operations = { $count ->
    [one] { $count } операция
    [few] { $count } операции
   *[other] { $count } операций
}
transfer-found-tools = { $count ->
    [one] { $count } инструмент
    [few] { $count } инструмента
   *[other] { $count } инструментов
}
transfer-search = Путь, имя или тег
transfer-filter = Какие строки показывать
transfer-filter-all = Все
transfer-filter-chosen = Выбранные
transfer-filter-changed = Изменённые
transfer-matches = Найдено { $count } из { $total }
transfer-no-match = Ничего не найдено.
transfer-column-path = Путь
transfer-pick-group = Выбрать группу { $name }
transfer-group-untagged = Без тега
transfer-group-skipped = Пропущено
transfer-group-absent = Нет в источнике
transfer-about-group = Строк в группе: { $count }. Пробел отмечает их все, а стрелки влево и вправо сворачивают и раскрывают группу.
transfer-will-send = Что он отправит
transfer-arguments = Аргументы
transfer-no-arguments = Нет
transfer-secret = секрет
transfer-token-from = Токены выдаёт { $url }
transfer-secret-stored = Используется сохранённый здесь секрет.
transfer-secret-from_source = Учётные данные из источника станут его секретом.
transfer-secret-missing = Секрет ещё не задан. Введите его после импорта.
transfer-kept-name = Имя
transfer-kept-cases = { $count ->
    [one] { $count } сценарий
    [few] { $count } сценария
   *[other] { $count } сценариев
}
transfer-kept-secret = Секрет
transfer-not-carried = Не перенесено или изменено
transfer-change-that = Изменить
transfer-options = { $count ->
    [0] Опции
   *[other] Опции ({ $count })
}
transfer-into-short = Куда
transfer-save-source = Запомнить источник
transfer-clear = Очистить
transfer-files = Файлов: { $count }
transfer-into = Куда импортировать
transfer-new-toolset = Новый набор
transfer-toolset-name = Название набора
transfer-name-taken = Такой набор уже есть. Выберите его в списке, чтобы обновить, или введите другое название.
transfer-platform = Платформа
transfer-language = Язык текстов
transfer-tools = Инструменты в источнике
transfer-pick-all = Выбрать все
transfer-column-name = Инструмент
transfer-status-new = новый
transfer-status-new-in-source = новый в источнике
transfer-status-restored = из «Удалённых»
transfer-status-changes = { $count ->
    [0] изменён
    [one] { $count } изменение
    [few] { $count } изменения
   *[other] { $count } изменений
}
transfer-status-question = нужен выбор
transfer-status-yours = остаётся ваше
transfer-status-unchanged = без изменений
transfer-status-left-out = не взят
transfer-status-skipped = пропущен
transfer-status-absent = нет в источнике
transfer-status-pruned = в «Удалённые»
transfer-status-new-toolset = новый набор
transfer-status-stored-toolset = набор уже есть
transfer-status-doubt = нужно согласие
transfer-row-findings = Есть замечания
transfer-renamed-from = в файле: { $name }
transfer-settings = Настройки набора
transfer-details = Подробности выбранной строки
transfer-credentials = Учётные данные
transfer-credentials-about = Секрет хранится отдельно от инструмента. Вызовы по-прежнему его отправляют, но в экспорт и к модели он не попадает. Набор запомнит ваш выбор.
transfer-status-credentials = найдено: { $count }
transfer-values = Остальные значения
transfer-values-show = Показать остальные значения: { $count }
transfer-make-secret = В секреты
transfer-make-ordinary = Не секрет
transfer-value-stays = Инструменту это нужно как есть, поэтому значение попадёт в экспорт.
transfer-spot-host = Адрес
transfer-spot-path = Путь
transfer-spot-query = Параметр
transfer-spot-header = Заголовок
transfer-spot-cookie = Cookie
transfer-spot-body = Тело
transfer-spot-env = Переменная
transfer-spot-variable = Переменная набора
transfer-spot-argument = Аргумент
transfer-spot-user = Вход
transfer-spot-example = Пример для
transfer-spot-case = Аргумент сценария
transfer-spot-text = Текст
transfer-about-new = Он будет добавлен в набор.
transfer-about-restored = Он вернётся из «Удалённых» со сценариями и секретами.
transfer-about-unchanged = Источник ничего в нём не меняет.
transfer-about-unticked-stored = Он не отмечен, поэтому останется в наборе как есть.
transfer-about-unticked = Он не попадёт в набор ни сейчас, ни в следующий раз. Отметьте его, чтобы взять.
transfer-about-taken-back = Раньше вы его не взяли. Теперь он попадёт в набор.
transfer-about-absent = В источнике его нет. Он останется в наборе.
transfer-about-pruned = В источнике его нет. Он попадёт в «Удалённые», откуда его можно вернуть в течение 30 дней.
transfer-about-toolset = { $platform }. Инструментов в файле: { $count }.
transfer-questions = { $count ->
    [one] Нужен выбор в { $count } строке
   *[other] Нужен выбор в { $count } строках
}
transfer-questions-body = Вы и источник изменили одно и то же. Пока вы не посмотрели, остаётся ваше, а следующий импорт спросит снова.
transfer-questions-show = Показать первую
transfer-doubt-new = Файл попадёт в новый набор
transfer-doubt-use-stored = Всё же импортировать в «{ $toolset }»
transfer-theirs = Источник главнее
transfer-theirs-hint = Его значения заменят ваши правки.
transfer-prune = Чего нет в источнике — в «Удалённые» ({ $count })
transfer-prune-hint = Инструменты можно вернуть в течение 30 дней.
transfer-mirror = Сделать набор точной копией файла
transfer-mirror-hint = Лишнее убирается, инструменты — в «Удалённые».
transfer-prune-title = { $count ->
    [one] Переместить { $count } инструмент в «Удалённые»?
    [few] Переместить { $count } инструмента в «Удалённые»?
   *[other] Переместить { $count } инструментов в «Удалённые»?
}
transfer-prune-body = В течение 30 дней из «Удалённых» можно вернуть, со сценариями и секретами: { $names }
transfer-mirror-title = Сделать набор точной копией файла?
transfer-mirror-body = Правки, сценарии, окружения, экземпляры и переводы, которых нет в файле, будут убраны.
transfer-prune-action = Импортировать и убрать
transfer-chosen = Выбрано { $count } из { $total }
transfer-update-count = { $count ->
    [one] Обновить { $count } инструмент
    [few] Обновить { $count } инструмента
   *[other] Обновить { $count } инструментов
}
transfer-save-choices = Запомнить выбор
transfer-no-changes = Ничего не изменится: всё, что вы выбрали из этого источника, уже есть в наборе.
transfer-open-toolset = Открыть набор
transfer-open-deleted = Открыть «Удалённые»
transfer-import-count = { $count ->
    [one] Импортировать { $count } инструмент
    [few] Импортировать { $count } инструмента
   *[other] Импортировать { $count } инструментов
}
transfer-apply = Применить изменения
transfer-nothing = Импортировать нечего
transfer-importing = Идёт импорт…
transfer-done = Импортировано в набор { $toolset }
transfer-done-counts = Новых: { $new }, изменено: { $changed }, в «Удалённые»: { $removed }, пропущено: { $skipped }.
transfer-open-tool = { $count ->
    [1] Открыть инструмент
   *[other] Открыть первый инструмент
}
transfer-fill-texts = Заполнить недостающие тексты ({ $count })
transfer-edit-together = Изменить все сразу

## Экспорт

transfer-format = Формат
transfer-syntax = Синтаксис
transfer-copy-all = Копировать всё
transfer-save = Сохранить как…
transfer-save-folder = Сохранить в папку…
transfer-saved = Сохранено: { $path }
transfer-report = Что изменил экспорт
transfer-mend = Открыть инструмент
transfer-output = Результат
transfer-output-cut = Здесь только начало. Копируется и сохраняется всё целиком.
transfer-export-count = { $count ->
    [one] В экспорте { $count } инструмент
    [few] В экспорте { $count } инструмента
   *[other] В экспорте { $count } инструментов
}
transfer-export-whole = Всё сохранённое переносится как есть.
transfer-export-changed = Ниже перечислено, что пришлось переписать и чему нет места в этом формате.
transfer-export-refused = { $count ->
    [one] В нынешнем виде получатель отклонит { $count } инструмент.
    [few] В нынешнем виде получатель отклонит { $count } инструмента.
   *[other] В нынешнем виде получатель отклонит { $count } инструментов.
}
transfer-sheet = Копирование в консоль
transfer-sheet-tool = Инструмент
transfer-sheet-empty = пусто
transfer-previous = Предыдущий инструмент
transfer-next = Следующий инструмент
transfer-copy-field = Копировать: { $name }

## Форматы

transfer-format-tooldesk = Файл набора Tooldesk
transfer-format-openai = OpenAI Chat Completions
transfer-format-openai-responses = OpenAI Responses
transfer-format-openai-strict = OpenAI, строгий режим
transfer-format-anthropic = Anthropic
transfer-format-anthropic-strict = Anthropic, строгий режим
transfer-format-gemini = Gemini
transfer-format-mcp = MCP tools/list
transfer-format-bedrock = Amazon Bedrock
transfer-format-n8n = Сценарий n8n
transfer-format-vapi = Vapi
transfer-format-retell = Retell
transfer-format-elevenlabs = ElevenLabs
transfer-format-agentblit = Каталог AgentBlit
transfer-format-senler = API Senler
transfer-format-drupal = Конфигурация Drupal
transfer-format-openapi = OpenAPI
transfer-format-postman = Коллекция Postman
transfer-format-curl = curl
transfer-format-har = HAR
transfer-format-http-file = Файл .http
transfer-format-capture = Запрос HTTP
transfer-format-bridgemcp-console = BridgeMCP: копировать в консоль
transfer-format-senler-console = Senler: копировать в консоль
transfer-about-tooldesk = Всё, кроме секретов: для git, CI и другого компьютера.
transfer-about-openai = Значение «tools» в запросе Chat Completions.
transfer-about-openai-responses = Значение «tools» в запросе Responses.
transfer-about-openai-strict = Инструменты Chat Completions в строгом режиме: необязательный параметр становится обязательным и допускает null.
transfer-about-anthropic = Значение «tools» в запросе Messages.
transfer-about-anthropic-strict = Инструменты Messages в строгом режиме: объекты закрываются, а ограничения переносятся в описания.
transfer-about-gemini = Значение «tools» в запросе generateContent.
transfer-about-mcp = Результат tools/list со всеми четырьмя подсказками.
transfer-about-vapi = Значение «model.tools» ассистента; каждой записью можно и создать инструмент через API. Инструменты набора HTTP получают тип apiRequest.
transfer-about-retell = Пользовательские функции: «general_tools» для LLM или «tools» для сценария разговора.
transfer-about-elevenlabs = Инструменты-вебхуки. Каждая запись — тело вызова API, который создаёт инструмент.
transfer-about-agentblit = То, что ваш коннектор отвечает на /api/1.0/tools/list.
transfer-about-senler = Инструменты в том виде, в каком их хранит API Senler. Параметры становятся строками, числами и логическими значениями.
transfer-about-drupal = По файлу на инструмент, для папки конфигурации сайта. После импорта на сайте перестройте кеш.
transfer-about-openapi = Документ OpenAPI 3.1, какой принимают GPT Actions и Dify.
transfer-about-bridgemcp-console = В консоли BridgeMCP нет импорта. Здесь её поля в том же порядке.
transfer-about-senler-console = В конструкторе Senler нет импорта. Здесь его поля в том же порядке.

## Настройки MCP-клиента

transfer-format-mcp-config = Настройки MCP-клиента
transfer-found-servers = { $count ->
        [one] { $count } сервер
        [few] { $count } сервера
       *[other] { $count } серверов
    }
transfer-search-servers = Название, команда или адрес
transfer-column-address = Команда или адрес
transfer-status-disabled = выключен
transfer-import-servers = { $count ->
        [one] Импортировать { $count } сервер
        [few] Импортировать { $count } сервера
       *[other] Импортировать { $count } серверов
    }
transfer-server-command = Команда
transfer-server-url = Адрес
transfer-server-folder = В папке { $folder }
transfer-about-server-program = Импорт ничего не запускает. При подключении Tooldesk покажет команду и спросит разрешения.
transfer-about-server-url = Импорт ничего не вызывает. Инструменты появятся после подключения.
transfer-about-server-disabled = В файле он выключен. Отметьте его, чтобы взять.
transfer-about-server-unticked = Он не отмечен, поэтому этот импорт его не затронет.
transfer-servers-done = Импортировано серверов: { $count }
transfer-servers-next = Ничего не запускалось и не вызывалось. Подключите сервер, чтобы получить его инструменты.
transfer-server-connect = К подключению
transfer-server-complete = Дополнить настройки
transfer-server-unset = Не задано: { $names }
transfer-server-own-secret = его секрет
call-title-confirm-export-changed = Файл изменился
call-title-confirm-export-whole = Заменить файл набора?
call-title-confirm-export-broken = { call-title-confirm-export-whole }
call-action-confirm-export-changed = Заменить
call-action-confirm-export-whole = { call-action-confirm-export-changed }
call-action-confirm-export-broken = { call-action-confirm-export-changed }
