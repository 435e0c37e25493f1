shell-command-crashed = Из-за внутреннего сбоя Tooldesk прервал действие. Повторите его, а если сбой вернётся, сообщите о нём.
shell-browser-failed = Браузер не открылся: { $cause }. Скопируйте адрес в него вручную.
shell-copy-failed = Текст не скопирован: { $cause }. Попробуйте ещё раз.

## The native menu

menu-file = Файл
menu-edit = Правка
menu-go = Переход
menu-help = Справка
menu-new-tool = Новый инструмент
menu-new-toolset = Новый набор…
menu-open-file = Открыть файл набора…
menu-save = Сохранить
menu-import = Импорт и экспорт
menu-settings = Настройки
menu-quit = Выйти
menu-palette = Палитра команд
menu-search = Поиск инструментов
menu-history = История
menu-queue = Очередь
menu-toolset = Настройки набора
menu-demo = Попробовать демо
menu-shortcuts = Сочетания клавиш

## Стандартный вывод

cli-output-unwritten = Результат не удалось записать в стандартный вывод: { $cause }. Всё остальное, что сделала команда, осталось в силе.
cli-value-unwritten = Значение не удалось записать в стандартный вывод, поэтому ничего не изменено: { $cause }.

## Only on macOS, in the system's own words

menu-about = О приложении Tooldesk
menu-services = Службы
menu-hide = Скрыть Tooldesk
menu-hide-others = Скрыть остальные
menu-show-all = Показать все
menu-quit-tooldesk = Завершить Tooldesk
menu-undo = Отменить
menu-redo = Повторить
menu-cut = Вырезать
menu-copy = Скопировать
menu-paste = Вставить
menu-select-all = Выбрать все
menu-window = Окно
menu-minimize = Свернуть
menu-zoom = Изменить масштаб
menu-full-screen = Полноэкранный режим
menu-close-window = Закрыть окно
