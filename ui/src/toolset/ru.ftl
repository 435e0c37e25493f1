toolset-general = Общие
form-platform = Платформа
form-language = Язык, который читает модель
toolset-language-hint = Какое из двух описаний она получит.
toolset-language-fixed = Задан платформой { $platform }.
toolset-recipe-kept = Ваш рецепт подписи тоже остаётся и заменяет рецепт { $platform }: чтобы использовать тот, выберите его ниже среди готовых.
toolset-platform-changed = Все поля сохраняются, так что платформу можно вернуть. Секрет подписи никогда не отправляется как ключ: новой платформе может понадобиться свой.

toolset-connection = Подключение
toolset-secret = Секрет
toolset-base-url-hint-agentblit = Публичный HTTPS-адрес без пути. AgentBlit сам добавляет /api/1.0/….
toolset-base-url-hint-mcp = Адрес Streamable HTTP, например https://example.com/mcp.
toolset-base-url-hint-drupal = Например, https://example.com. Если URL не оканчивается на /mcp, этот путь добавляется.
toolset-base-url-hint-http = К нему добавляется URL инструмента, если в нём указан только путь.
form-dashboard_url = URL панели управления
toolset-dashboard-hint = Там пользователи получают API-ключ.
toolset-open-dashboard = Открыть
toolset-secret-fallback = Подписывает тестовые вызовы тех инструментов, у которых нет своего секрета.
form-auth = Аутентификация
toolset-auth-none = Нет
toolset-auth-bearer = Bearer-токен
toolset-auth-basic = Имя пользователя и пароль
toolset-auth-api_key_header = API-ключ в заголовке
toolset-auth-api_key_query = API-ключ в строке запроса
toolset-auth-signature = Подпись
toolset-auth-username = Имя пользователя
toolset-auth-api_key_header-name = Имя заголовка
toolset-auth-api_key_query-name = Имя параметра

form-environments = Окружения
toolset-environments-hint = Окружение направляет те же вызовы в другое место, например на этот компьютер: оно заменяет схему, хост и порт в каждом URL.
toolset-environment-add = Добавить окружение
toolset-environment-name = Название окружения
toolset-environment-origin = Адрес
toolset-environment-secret = Свой секрет
toolset-environment-secret-note = необязательно, в приоритете
toolset-environment-remove = Убрать это окружение
toolset-environment-remove-title = Убрать окружение «{ $name }»?
toolset-environment-remove-body = Его секрет будет стёрт, когда вы сохраните настройки.

form-ids = Идентификаторы в каждом вызове
toolset-ids-hint = Сначала здесь допустимые выдуманные значения, и они не меняются. Введите настоящие, если обработчик их проверяет.
toolset-id-optional = отправляется, только если задан
toolset-id-generated = Будет создан при сохранении

toolset-virtual-mcp = Virtual MCP
form-reserved_names = Имена его инструментов
toolset-reserved-hint = По одному в строке. Инструмент с таким же именем молча исключается из задач, поэтому Tooldesk предупредит о совпадении.
