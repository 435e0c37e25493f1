transfer-title = Импорт и экспорт
transfer-direction = Направление
transfer-import = Импорт
transfer-export = Экспорт
transfer-about-import = Сначала предпросмотр: до него ничего не меняется.
transfer-about-export = В экспорте нет секретов, а сами инструменты не меняются.
transfer-command-import = Импортировать инструменты
transfer-command-export = Экспортировать этот набор

## Импорт

transfer-drop = Перетащите файлы или папку в окно
transfer-drop-here = Отпустите, чтобы открыть предпросмотр импорта
transfer-formats = Файл набора; инструменты OpenAI, Anthropic, Gemini, MCP, AgentBlit или Senler; конфигурация Drupal; OpenAPI; коллекция Postman. Формат определяется по содержимому.
transfer-choose-file = Выбрать файл…
transfer-choose-folder = Выбрать папку…
transfer-paste = Вставленный текст
transfer-paste-example = Вставьте один инструмент, список, целый запрос к API или команду curl
transfer-clear = Очистить
transfer-files = Файлов: { $count }
transfer-preview = Предпросмотр
transfer-into = Куда импортировать
transfer-new-toolset = В новый набор
transfer-toolset-name = Название набора
transfer-name-taken = Такой набор уже есть. Выберите его в списке, чтобы обновить, или введите другое название.
transfer-platform = Платформа
transfer-language = Язык текстов
transfer-tools = Инструменты в файле
transfer-pick-all = Все
transfer-change-new = новый
transfer-change-changed = изменён
transfer-change-unchanged = без изменений
transfer-count-new = новых: { $count }
transfer-count-changed = изменённых: { $count }
transfer-count-unchanged = без изменений: { $count }
transfer-count-renamed = переименованных: { $count }
transfer-renamed-from = в файле: { $name }
transfer-show-changes = Изменения
transfer-skipped = Пропущено
transfer-absent = Нет в этом файле
transfer-settings-change = Изменятся и настройки набора
transfer-prune = { $count ->
    [1] Удалить этот инструмент из набора
   *[other] Удалить эти инструменты из набора ({ $count })
}
transfer-prune-title = { $count ->
    [one] Удалить { $count } инструмент?
    [few] Удалить { $count } инструмента?
   *[other] Удалить { $count } инструментов?
}
transfer-prune-body = Вместе с ними удалятся их сценарии и секреты, и отменить это нельзя: { $names }
transfer-prune-action = Импортировать и удалить
transfer-import-count = { $count ->
    [one] Импортировать { $count } инструмент
    [few] Импортировать { $count } инструмента
   *[other] Импортировать { $count } инструментов
}
transfer-apply = Применить изменения
transfer-nothing = Импортировать нечего
transfer-importing = Идёт импорт…
transfer-done = Импортировано в набор { $toolset }
transfer-done-counts = Новых: { $new }, изменено: { $changed }, удалено: { $removed }, пропущено: { $skipped }.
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
transfer-format-gemini = Gemini
transfer-format-mcp = MCP tools/list
transfer-format-agentblit = Каталог AgentBlit
transfer-format-senler = API Senler
transfer-format-drupal = Конфигурация Drupal
transfer-format-openapi = OpenAPI
transfer-format-postman = Коллекция Postman
transfer-format-curl = curl
transfer-format-bridgemcp-console = BridgeMCP: копировать в консоль
transfer-format-senler-console = Senler: копировать в консоль
transfer-about-tooldesk = Всё, кроме секретов: для git, CI и другого компьютера.
transfer-about-openai = Значение «tools» в запросе Chat Completions.
transfer-about-openai-responses = Значение «tools» в запросе Responses.
transfer-about-openai-strict = Инструменты Chat Completions в строгом режиме: необязательный параметр становится обязательным и допускает null.
transfer-about-anthropic = Значение «tools» в запросе Messages.
transfer-about-gemini = Значение «tools» в запросе generateContent.
transfer-about-mcp = Результат tools/list со всеми четырьмя подсказками.
transfer-about-agentblit = То, что ваш коннектор отвечает на /api/1.0/tools/list.
transfer-about-senler = Инструменты в том виде, в каком их хранит API Senler. Параметры становятся строками, числами и логическими значениями.
transfer-about-drupal = По файлу на инструмент, для папки конфигурации сайта. После импорта на сайте перестройте кеш.
transfer-about-openapi = Документ OpenAPI 3.1, какой принимают GPT Actions и Dify.
transfer-about-bridgemcp-console = В консоли BridgeMCP нет импорта. Здесь её поля в том же порядке.
transfer-about-senler-console = В конструкторе Senler нет импорта. Здесь его поля в том же порядке.
