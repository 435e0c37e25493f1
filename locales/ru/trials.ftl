## Запуск испытаний

trials-none = Сохранённых испытаний нет. Сохраните промпт как испытание или добавьте «trials» в файл набора.
trials-gone = Это испытание удалено.
trials-runs-range = Число прогонов — от 1 до { $most }.
trials-too-many-requests = Запросов получится { $count }, а предел — { $most }. Уменьшите число прогонов.
trials-one-language = Описания этого набора модель читает только на одном языке. Чтобы испытать второй, напишите описания и на нём.
trials-secret-in-prompt = В промпте есть секрет, а его нельзя отправлять модели. Уберите его.
trials-already-running = Испытания этого набора уже идут.
trials-estimate = Модель { $model } на { $origin } получит { $count ->
        [one] { $count } запрос
        [few] { $count } запроса
       *[other] { $count } запросов
    }. Токенов в них — около { $token_count }, не считая ответов.
trials-not-kept = Не удалось сохранить результаты.
trials-run-not-kept = Запрос и ответ этого прогона уже не хранятся. Запустите испытание снова.
trials-cancelled = Отменено до конца прогонов.
trials-no-result = Запуск прервался раньше, чем у испытания появился результат.

## Один прогон

trials-mark-right = верно
trials-mark-wrong-tool = не тот инструмент
trials-mark-no-tool = без инструмента
trials-mark-unwanted-tool = ненужный вызов
trials-mark-extra-call = лишний вызов
trials-mark-invalid-arguments = аргументы не по схеме
trials-mark-other-arguments = не те аргументы
trials-mark-not-json = аргументы — не JSON
trials-mark-error = ошибка
trials-wrong-tool = Ожидался { $expected }, а модель выбрала { $chosen }.
trials-made-up-tool = Ожидался { $expected }, а модель вызвала { $chosen }: такого инструмента нет.
trials-no-tool = Ожидался { $expected }, а модель не вызвала ни одного инструмента.
trials-unwanted-tool = Вызова быть не должно, а модель выбрала { $chosen }.
trials-extra-call = Ожидался один вызов { $expected }, а модель вызвала ещё и { $chosen }.
trials-argument-differs = В «{ $name }» ожидалось { $wanted }, получено { $found }.
trials-argument-absent = В «{ $name }» ожидалось { $wanted }, а модель не передала этот аргумент.

## Результаты

trials-right = Верно { $right } из { $judged }
trials-no-choice = только ошибки
trials-was = до правки { $tools } было { $right }
trials-was-of = До правки { $tools } было { $right } из { $judged }.
trials-was-percent = сейчас { $now }%, а до правки { $tools } было { $before }%
trials-was-some = в { $count ->
        [one] { $count } испытании, которое запускали
       *[other] { $count } испытаниях, которые запускали
    } и до правки { $tools }, было { $before }%, стало { $now }%
trials-outdated-trial = Устарело: с тех пор испытание изменилось.
trials-outdated-definitions = Устарело: с тех пор вы изменили { $tools }.
trials-note-errors = { $count ->
        [one] { $count } прогон закончился ошибкой и не учтён.
        [few] { $count } прогона закончились ошибкой и не учтены.
       *[other] { $count } прогонов закончились ошибкой и не учтены.
    }
trials-note-unfinished = { $count ->
        [one] { $count } испытание остановлено
        [few] { $count } испытания остановлены
       *[other] { $count } испытаний остановлены
    } до конца прогонов.
trials-note-unrunnable = Нельзя запустить { $count ->
        [one] { $count } испытание
        [few] { $count } испытания
       *[other] { $count } испытаний
    }.
trials-note-outdated = { $count ->
        [one] { $count } результат получен
        [few] { $count } результата получены
       *[other] { $count } результатов получены
    } до правки { $tools }. Запустите испытания снова, чтобы увидеть разницу.
trials-took-for = Модель выбрала { $chosen } вместо { $expected } в { $times } из { $count ->
        [one] { $count } прогона
       *[other] { $count } прогонов
    }.
trials-took-none = Модель не вызвала ни { $expected }, ни другой инструмент в { $times } из { $count ->
        [one] { $count } прогона
       *[other] { $count } прогонов
    }.
trials-took-unwanted = Модель вызвала { $chosen } без нужды в { $times } из { $count ->
        [one] { $count } прогона
       *[other] { $count } прогонов
    }.
trials-languages = С английскими описаниями верно { $en } из { $judged }, с русскими — { $ru } из { $judged }.
trials-languages-percent = В среднем по испытаниям с английскими описаниями верно { $en }% прогонов, с русскими — { $ru }%.

## Командная строка

trials-cli-summary = Пройдено: { $passed } · Не пройдено: { $failed } · Ошибок: { $errors } · Пропущено: { $skipped }
trials-cli-tokens = Токенов: { $input } на входе, { $output } на выходе
trials-cli-time = { $ms } мс
