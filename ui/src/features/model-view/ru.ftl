model-view-title = Что видит модель
model-view-about = Сохранённые инструменты, которые { $platform } загрузит в новую задачу, — в том виде, в каком их получит модель.
model-view-reserved = Указать имена из Virtual MCP агента
model-view-loaded = Загружаются: { $count }
model-view-left-out = Не загружаются: { $count }
model-view-size = { $count ->
    [one] { $shown } символ
    [few] { $shown } символа
   *[many] { $shown } символов
} в контексте модели
model-view-schema = Схема { $name }
model-view-no-description = Описания нет, и модели остаётся судить по имени.
model-view-empty = Модель не увидит ни одного инструмента
model-view-empty-next = Добавьте инструмент или импортируйте готовые.
