## Welcome

welcome-pitch = Опишите HTTP-инструмент агента, отправьте ему такой же запрос, как платформа, и посмотрите, что прочитает модель.
welcome-demo = Попробовать демо
welcome-demo-about = Примеры инструментов и локальный обработчик, который проверяет подпись.
welcome-new = Новый набор
welcome-new-about = Пустой набор для одного агента, приложения или сервера.
welcome-open = Открыть файл набора
welcome-open-about = Работайте в файле, который команда хранит в git.
welcome-import = Импорт
welcome-import-about = Инструменты из OpenAPI, Postman, curl или списка функций.
welcome-restore = Восстановить из копии
welcome-restore-about = Перенесите наборы и секреты с другого компьютера.
welcome-private = Без учётной записи и телеметрии. Всё хранится на этом компьютере в зашифрованном виде.
welcome-back = К началу

## Sidebar and toolsets

sidebar-label = Набор и инструменты
sidebar-search = Поиск
toolset-switch = Сменить набор
toolset-name = Название
toolset-name-example = Помощник магазина
toolset-platform = Платформа
toolset-create = Создать
toolset-rename = Переименовать набор…
toolset-rename-title = Переименовать набор
toolset-rename-action = Переименовать
toolset-delete = Удалить набор…
toolset-deleting = Набор «{ $name }» исчезнет, когда удалится его история. Пока можно работать.
toolset-delete-title = Удалить набор «{ $name }»?
toolset-delete-body = { $count ->
    [0] Вместе с ним будут удалены настройки, секреты и история.
    [one] Вместе с ним будут удалены { $count } инструмент, сценарии, секреты и история.
    [few] Вместе с ним будут удалены { $count } инструмента, сценарии, секреты и история.
   *[other] Вместе с ним будут удалены { $count } инструментов, сценарии, секреты и история.
} Его «Удалённые» тоже будут стёрты. Отменить это нельзя.
toolset-platform-question = Что будет вызывать эти инструменты?
platform-about-agentblit = HTTP-коннектор: инструменты читаются из его каталога и вызываются с API-ключом.
platform-about-drupal = Плагины Tool API, которые сайт на Drupal отдаёт через свой MCP-сервер.
platform-about-mcp = Любой MCP-сервер: по URL или как программа на этом компьютере.
platform-about-http = Обычные запросы с любым методом, как у GPT Actions, Dify и ElevenLabs.

## Palette and settings

palette-placeholder = Команда, инструмент или набор
palette-results = Результаты
palette-commands = Команды
palette-toolsets = Наборы
palette-nothing = Ничего не найдено. Сократите запрос.
command-next-pane = Перейти к следующей панели
command-language = Сменить язык: English
command-theme = Переключить светлую и тёмную тему
shortcuts-list = В списке инструментов стрелки открывают инструмент. Shift или щелчок с { $mod } выбирает несколько, { $mod }+A — все, Delete перемещает в «Удалённые». Остальные действия есть в палитре команд.
settings-appearance = Внешний вид
settings-language = Язык
settings-theme = Тема
settings-theme-system = Как в системе
settings-theme-light = Светлая
settings-theme-dark = Тёмная

## Quitting

quit-title = { $count ->
    [one] В очереди ещё { $count } доставка. Выйти?
    [few] В очереди ещё { $count } доставки. Выйти?
   *[other] В очереди ещё { $count } доставок. Выйти?
}
quit-body = Повторы идут, только пока работает Tooldesk. Очередь сохранится и продолжится, когда вы снова откроете окно или выполните «tooldesk queue run».
quit-secret-title = Выйти, не сохранив секрет?
quit-secret-body = Остальные несохранённые изменения дождутся вас, но секрет записывается только при сохранении.
quit-action = Выйти
