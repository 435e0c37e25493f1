## A lesson's title

learning-title-can = Tooldesk может отправлять то же, что эта платформа
learning-title-in-part = Из этого запроса Tooldesk может перенять не всё
learning-title-other-ids = Tooldesk уже отправляет то же, с другими идентификаторами
learning-title-already = Tooldesk уже отправляет то же самое
learning-title-nothing = Что видно из этого запроса

## Its lines

learning-signature = Подпись
learning-credential = Ключ доступа
learning-envelope = Конверт
learning-variant = Форма вызова
learning-tool = Имя инструмента
learning-arguments = Аргументы
learning-id = Новое в каждом вызове
learning-time = Время
learning-ids = Одно во всех вызовах
learning-writing = JSON
learning-rows = Строка на каждый вызов
learning-result = Модель читает
learning-error = Ошибка

## What they say

learning-code = { $code }
learning-whole-body = Всё тело
learning-whole-reply = Весь ответ
learning-whole-row = Всю строку
learning-not-in-body = Нет в теле
learning-nowhere = Нет
learning-also-at = также в { $code }
learning-recipe = { $algorithm } от { $code }, в { $encoding }
learning-recipe-unknown = По неизвестному рецепту
learning-in-seconds = время в секундах
learning-in-milliseconds = время в миллисекундах
learning-in-iso8601 = время в ISO 8601
learning-key-decoded = ключ декодирован из { $form }
learning-bearer = Bearer-токен
learning-basic = Пароль пользователя { $code }
learning-in-query = Ключ в параметре запроса { $code }
learning-in-own-header = Ключ в заголовке { $code }
learning-of = Как у { $platform }
learning-differs-at = нет или другого типа: { $code }
learning-as-text = JSON в строке
learning-id-uuid = отправляется как UUID
learning-id-ulid = отправляется как ULID
learning-id-digits = отправляется как цифры
learning-id-number = отправляется как число
learning-ids-kept = хранится среди идентификаторов набора
learning-escapes-minimal = Экранирован, как в JavaScript
learning-escapes-ascii = В ASCII, как пишет Python
learning-escapes-dotnet = Экранирован, как в .NET
learning-escapes-unseen = точно покажет вызов с «я» и «<»
learning-escapes-other = ближайшее из того, что умеет Tooldesk
learning-white-space = пробелы Tooldesk опускает

## On what grounds

learning-proved = доказано: { $reason }
learning-guess = догадка
learning-chosen = ваш выбор
learning-kept = остаётся как есть
learning-unchecked = не проверены
learning-reproduced = воспроизведена с вашим секретом
learning-not-reproduced = не воспроизведена
learning-unsigned = подписи нет
learning-needs-secret = нужен ваш секрет
learning-your-secret = ваш секрет
learning-not-your-secret = сохранён другой ключ
learning-hidden = скрыт в записи
learning-tool-known = ваш инструмент
learning-tool-at-path = URL вашего инструмента
learning-not-your-tool = такого инструмента нет
learning-fit = подходят к его схеме
learning-misfit = не подходят к его схеме
learning-in-header = повторяется в заголовке
learning-id-differs = разное у вызовов запроса
learning-id-in-row = повторяется в строке ответа
learning-row-has-id = содержит идентификатор вызова
learning-same-bytes = выходят те же байты
learning-matches = совпадает
learning-differs = отличается
learning-no-call = вызова нет
learning-seen = видна в этом запросе

## What to know or do

learning-store-secret = Сохраните секрет подписи платформы в настройках набора, и Tooldesk проверит рецепт на этом запросе.
learning-store-credential = Когда примените, сохраните токен или ключ платформы в настройках набора. Из запроса он никогда не берётся.
learning-body-masked = При записи в этом теле был скрыт секрет, поэтому подписаны были другие байты. Вставьте исходный запрос в диагностику подписи.
learning-auth-stays = В запросе нет ни подписи, ни ключа, так что отправить его мог кто угодно. Аутентификация набора остаётся как есть.
learning-also-sends = В запросе есть ещё и ключ в { $name }. Чтобы отправлять и его, добавьте инструменту защищённое постоянное значение.
learning-secret-will-be-sent = Платформа отправляет ваш секрет, а не подписывает им. Он станет ключом доступа и будет уходить в вызовах.
learning-secret-will-sign = Платформа подписывает вашим ключом, а не отправляет его. Он станет секретом подписи.
learning-body-not-json = Тело — не объект и не список JSON, либо в нём повторяется ключ, поэтому конверта в нём не видно.
learning-body-unread = Тело превышает предел, поэтому конверта в нём не видно. Перехватите запрос поменьше.
learning-too-many-values = Число значений в теле, не считая аргументов, больше { $count }: для конверта это слишком много.
learning-no-arguments = В теле нет объекта, который мог бы быть аргументами инструмента, поэтому конверта в нём не видно.
learning-no-tools = В наборе ещё нет инструментов, поэтому имя и аргументы — догадки. Добавьте вызванный инструмент, и Tooldesk их проверит.
learning-tool-unknown = Запрос не вызывает ни один из инструментов набора ({ $known }), поэтому имя и аргументы — догадки. Добавьте инструмент или укажите, где его имя.
learning-name-among-arguments = Имя инструмента стоит среди аргументов, а конверт так не умеет. Добавьте для него параметр каждому инструменту или возьмите платформу HTTP с постоянным значением.
learning-no-such-place = Место «{ $place }» здесь выбрать нельзя. Можно: { $known }.
learning-place-unused = Место «{ $place }» не использовано: в этом запросе и ответе такого выбора нет.
learning-no-reply = Без ответа вашего обработчика правила чтения ответов остаются как есть.
learning-reply-failed = Ваш обработчик ответил { $status }, а из этого не видно, как читается результат. Правила чтения ответов остаются как есть.
learning-reply-too-large = Ответ слишком велик для разбора. Правила чтения ответов остаются как есть.
learning-calls-need-rows = Вызовов в запросе: { $count }. Tooldesk будет отправлять их по одному, пока не увидит ответ со строкой на каждый.
learning-credentials-emptied = Конверт никогда не хранит секреты и то, что на них похоже. Пустыми отправляются: { $places }.
learning-stand-ins = Конверт экспортируется, поэтому всё, что похоже на личные данные или разговор, заменено примером или оставлено пустым. Позже это можно изменить: { $places }.
learning-replaces-body = Тело в конверте набора будет заменено.
learning-adopted-unproved = Применено к набору { $toolset }. Способ, которым платформа удостоверяет себя, не подтверждён.
