models-ui-title = Модели
models-ui-about = Ваши модели: на них можно проверить, какой инструмент будет выбран. Пока вы не запустите пробу, модели ничего не отправляется. В экспорт и в переданный набор они не попадают.
models-ui-manage = Настройки моделей
models-ui-add = Добавить модель
models-ui-choose = Выбрать модель
models-ui-chosen = выбрана
models-ui-no-key = без ключа
models-ui-edit = Изменить «{ $label }»
models-ui-delete = Удалить «{ $label }»
models-ui-delete-title = Удалить модель «{ $label }»?
models-ui-delete-key = Её ключ тоже будет удалён.
models-ui-none = Для пробы нужна ваша модель, локальная или облачная.
models-ui-gone = Выбранная модель удалена. Выберите другую.

## The form

models-ui-start-from = Заготовки
models-ui-label = Название
models-ui-api = API
models-ui-api-openai = Совместимый с OpenAI
models-ui-api-anthropic = Anthropic
models-ui-api-gemini = Gemini
models-ui-url = Базовый URL
models-ui-name = Имя модели
models-ui-name-hint = Так, как его пишет сервер.
models-ui-name-like = Так, как его пишет сервер, например { $example }.
models-ui-key = API-ключ
models-ui-key-optional = локальному серверу обычно не нужен

## What goes where

models-ui-nothing-yet = При сохранении ничего не отправляется.
models-ui-goes = Проба отправляет ваш промпт и определения инструментов на { $origin }. Результат инструмента уйдёт туда, только если вы отправите вызов.
models-ui-goes-local = Проба отправляет ваш промпт и определения инструментов на { $origin }, на этом компьютере. Результат инструмента уйдёт туда, только если вы отправите вызов.
models-ui-goes-unknown = Проба отправляет ваш промпт и определения инструментов на этот сервер. Результат инструмента уйдёт туда, только если вы отправите вызов.
models-ui-findings = Изменения в определениях для API «{ $api }»: { $count }
models-ui-sends = Ваш промпт и { $what } уйдут на { $origin }.
models-ui-sends-local = Ваш промпт и { $what } уйдут на { $origin } (это ваш компьютер).
models-ui-load = { $count ->
    [one] { $count } определение
    [few] { $count } определения
   *[many] { $count } определений
} ({ $tokens })
models-ui-load-uncounted = определения инструментов
