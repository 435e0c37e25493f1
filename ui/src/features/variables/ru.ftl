## What a name stands for

names-toolset = { $value }
names-environment = { $value }, в окружении { $from }
names-capture = из результата { $from }
names-elsewhere = задана только в окружении { $from }
names-undefined = не задана, уйдёт как текст
names-in-key = в ключе, уйдёт как текст
names-list = Переменные
names-count = { $number } из { $all }
names-none = Переменных пока нет. Добавьте их в настройках набора.

## Their rows in the settings

form-variables = Переменные
names-hint = Пишите { "{{имя}}" } в URL, постоянном значении, идентификаторе или сценарии. В экспорт и связанный файл значения попадают открытым текстом, поэтому ключи храните как защищённые значения.
names-of-environment = Его переменные
names-add = Добавить переменную
names-own = Своё значение { $name }
names-name = Имя переменной
names-name-placeholder = имя
names-name-refused = Задайте переменной собственное имя, которое начинается с буквы.
names-type = Тип переменной { $name }
names-value = Значение переменной { $name }
names-value-placeholder = значение
names-remove = Убрать переменную { $name }
