## MCP Apps

app-none = У этого инструмента нет приложения. Оно объявляется в _meta.ui.resourceUri.
app-uri = URI приложения «{ $uri }» должен начинаться с ui://.
app-refused = resources/read ответил { $status }. Проверьте API-ключ и то, что коннектор отдаёт этот URI.
app-no-contents = Ответ на resources/read — не объект JSON с непустым массивом «contents».
app-other-uri = Запрошен { $asked }, но в ответе «uri» равен { $got }. Верните тот же URI.
app-mime-type = «mimeType» должен быть в точности { $expected }, а получен { $got }.
app-no-html = В ресурсе нет «text». Поместите туда HTML-документ.
app-fragment = В «text» должен быть целый HTML-документ, начинающийся с <!doctype html>.
app-connects = Приложение может обращаться к { $origins }. Без необходимости оставляйте connectDomains пустым: инструменты можно вызывать через хост.
app-domain-dropped = Объявленный домен { $domain } — не простой origin, допустимый для приложения, и остаётся закрытым. Пример: https://cdn.example.com.
app-holds-secret = В HTML приложения есть секрет, и его прочитает любой пользователь. Tooldesk его скрыл.
app-tool-hidden = Приложение не может вызвать { $tool }: инструмент выключен или не виден приложениям.
app-no-port = Не удалось открыть порт для приложения на этом компьютере: { $cause }.

## Serving

serve-started = Набор { $toolset } доступен через стандартные ввод и вывод. Вызовы идут на URL каждого инструмента.
serve-started-at = Набор { $toolset } доступен через стандартные ввод и вывод. Вызовы идут на { $origin }.
serve-failed = Сеанс MCP завершился ошибкой: { $cause }.
serve-tool-skipped = { $tool } не попал в список:
serve-unknown-tool = Инструмента { $tool } нет. Запросите список заново.
serve-stale-answer = Этот ответ не относится к ожидающему вызову. Вызовите инструмент заново.
serve-cannot-ask = Вызов отклонён: нужно согласие пользователя, а этот клиент не поддерживает elicitation. Вопрос: { $question }
serve-invalid =
    Аргументы не соответствуют схеме инструмента, ничего не отправлено.
    { $violations }
    Схема аргументов: { $schema }
serve-output-schema-skipped = { $tool } попал в список без схемы результата:
serve-schema-not-object = У корня схемы аргументов должен быть тип "object".
serve-schema-keyword = Клиенты MCP не могут скомпилировать «{ $keyword }» в этой схеме.
serve-tool-absent = В наборе нет инструмента с таким именем.
serve-cursor = Этот курсор выдан не этим сервером. Запросите список заново.
serve-unreadable = Эта строка — не сообщение JSON-RPC: { $cause }.
serve-not-utf8 = Вызов записан не в UTF-8.
serve-line-too-long = Это сообщение больше { $limit } МиБ.
serve-id-invalid = id запроса должен быть строкой или целым числом.
serve-id-in-use = Запрос с таким id ещё выполняется.
serve-no-batches = В MCP нет пакетов. Отправляйте каждое сообщение отдельной строкой.

## Вызовы модели и приложения

agent-declined = Пользователь не одобрил этот вызов, ничего не отправлено.
agent-tool-withdrawn = Пока { $tool } ждал одобрения, его заблокировали или отключили. Ничего не отправлено.
agent-arguments-cut = История хранит только первый { $limit } МиБ этих аргументов.
agent-not-recorded = Неотправленный вызов не удалось записать в историю:
history-tool-unknown = В этом вызове не назван ни один инструмент набора, поэтому отправить его нельзя.
cli-turned-away = Ничего не отправлено: { $state }.
