## Текст

reply-show-exact = Как есть
reply-show-indented = С отступами
reply-not-indented = Расставить отступы нельзя: текст слишком велик или это не обычный JSON.
reply-text-empty = Пусто
reply-text-cut = Показано символов: { $shown } из { $total }. Копируется весь текст.
reply-text-more = Показать ещё

## Дерево

reply-views = Вид
reply-view-tree = Дерево
reply-view-text = Текст
reply-find = Найти
reply-match = { $number } из { $total }
reply-no-match = Не найдено
reply-previous = Предыдущее совпадение
reply-next = Следующее совпадение
reply-expand-all = Развернуть всё
reply-collapse-all = Свернуть всё
reply-object = { $count ->
    [one] { $count } поле
    [few] { $count } поля
   *[other] { $count } полей
}
reply-array = { $count ->
    [one] { $count } элемент
    [few] { $count } элемента
   *[other] { $count } элементов
}
reply-copy-value = Копировать значение
reply-copy-pointer = Копировать указатель

## Выбор полей

reply-choose-fields = Выбрать поля
reply-tick-all = Все
reply-tick-none = Ничего
reply-share = в { $some } из { $all }
reply-no-fields = В этом ответе нет полей для выбора.

reply-section = Ответ
reply-gets = Модель получает
reply-gets-all = Модель получает весь ответ
reply-gets-nothing = Модель не получает ни одного поля
reply-choose = Выбрать
reply-give-all = Весь ответ
reply-add = Ввести поле
reply-remove = Убрать { $pointer }
reply-pointer = Указатель на поле
reply-pointer-hint = Указатель JSON, где * означает каждый элемент. Enter добавляет его.
reply-send-first = Или отправьте тестовый вызов и отметьте поля в его ответе.
