## Saved cases

proof-running = Запуск на { $places }: { $count ->
        [one] { $count } сценарий
        [few] { $count } сценария
       *[other] { $count } сценариев
    }
proof-cases-summary = Пройдено: { $passed } · Ошибок: { $failed } · Пропущено: { $skipped } · { $ms } мс
proof-cli-model-read = Модель прочитала: { $text }
proof-no-cases = Сохранённых сценариев нет. Сохраните вызов как сценарий или добавьте «cases» инструменту в файле набора.
proof-no-such-case = Сценария «{ $name }» нет.
proof-case-not-run = Запуск отменён до этого сценария.
proof-case-cancelled = Отменён в пути. Обработчик мог выполнить действие.
proof-case-invalid = Не отправлен: схема не принимает аргументы. Если так и задумано, отключите в сценарии их проверку.
proof-case-invalid-at = В «{ $pointer }»:
proof-case-status = { $status } не код HTTP. Укажите число от 100 до 599.
proof-case-pointer = «{ $pointer }» не указатель JSON. Начните его с косой черты, например /customer/tier.
proof-case-value = Значение, ожидаемое в «{ $pointer }», не JSON. Заключите текст в двойные кавычки.
proof-case-unnamed = Дайте сценарию название.
proof-case-name-taken = У этого инструмента уже есть сценарий «{ $name }». Выберите другое название.
proof-case-changed = Этот сценарий изменили или удалили в другом месте. Откройте его заново.
proof-case-secret = В сценарии есть секрет, а сценарии попадают в файлы наборов. Уберите его.
proof-unmet-ok = Ожидался успех, но вызов не удался (HTTP { $status }).
proof-unmet-failure = Ожидалась ошибка, но вызов выполнен.
proof-unmet-status = Ожидался код { $wanted }, получен { $status }.
proof-unmet-contains = В результате нет текста «{ $text }».
proof-unmet-absent = В «{ $pointer }» ожидалось { $wanted }, но в результате там ничего нет.
proof-unmet-value = В «{ $pointer }» ожидалось { $wanted }, получено { $found }.
proof-case-lacks-failed = Не отправлен: ему нужно значение «{ $name }» из сценария «{ $case }», а тот не пройден.
proof-case-lacks-skipped = Не отправлен: ему нужно значение «{ $name }» из сценария «{ $case }», а тот пропущен.
proof-case-disabled = { $tool } отключён, поэтому ради чужого сценария он не вызывается. Включите его.
proof-case-refused = Согласие на вызов { $tool } не получено.
proof-case-unwanted = Не отправлен: сценарии, которым нужны его значения, выполняться не будут.
proof-capture-absent = Не удалось запомнить «{ $name }»: в результате нет значения в «{ $pointer }».
proof-capture-large = Не удалось запомнить «{ $name }»: значение в «{ $pointer }» слишком велико, чтобы передать его дальше. Запомните его часть.
proof-capture-taken = «{ $name }» уже запоминает сценарий «{ $case }». Выберите другое имя.
proof-capture-doubled = «{ $name }» запоминают несколько сценариев, и неясно, какое значение брать: { $cases }. Дайте каждому своё имя.
proof-capture-cycle = Эти сценарии ждут значений друг друга ({ $names }), поэтому ни один не может начать: { $cases }. Уберите одно из этих имён.
proof-capture-own = Сценарий «{ $case }» использует «{ $name }» и сам же его запоминает. Выберите другое имя или задайте начальное значение переменной с этим именем.
proof-pick-secret = В этом значении есть секрет, а сценарии попадают в файлы наборов. Его можно запомнить, но не ожидать.
proof-pick-secret-key = Один из ключей на пути к этому значению — секрет, а сценарии попадают в файлы наборов.
proof-pick-named = В этом значении есть { "{{" }{ $name }{ "}}" }, и сценарий подставил бы туда переменную. Выберите другую часть результата.
proof-pick-large = Это значение слишком велико для сценария. Выберите его часть.
proof-pick-shadowed = Сценарий сначала ищет в том, что читает модель, а там в «{ $pointer }» другое значение. Выберите значение там.
proof-pick-unseen = Сценарий не видит это значение. Выберите значение в результате или в теле последнего ответа.
proof-unmet-schema = В «{ $pointer }» схема ожидает { $rule }, получено { $found }.
proof-unmet-schema-root = От всего результата схема ожидает { $rule }, получено { $found }.
proof-unmet-schema-missing = Схема требует «{ $pointer }», но в результате там ничего нет.
proof-unmet-schema-extra = В результате есть «{ $pointer }», а схема этого не допускает.
proof-unmet-schema-somewhere = Результат не соответствует схеме, но в ней слишком много ветвей, чтобы указать место.
proof-unmet-schema-more = Результат нарушает схему и в других местах.
proof-unmet-schema-unchecked = Не удалось проверить результат по схеме.
proof-unmet-not-json = Схема ожидает JSON, а результат — не JSON.
proof-cli-replied = Обработчик ответил: { $text }
proof-cli-diff = Ожидалось (-) и получено (+):
proof-cli-captured = Запомнено: { $name } = { $value }
proof-unmet-time = Ответ ожидался за { $most } мс, а занял { $ms } мс.
