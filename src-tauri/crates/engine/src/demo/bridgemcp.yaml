tooldesk: 1
name: demo
platform: bridgemcp
tools:
  - name: lookup_order
    title: {en: Look up an order, ru: Найти заказ}
    description:
      en: Returns the status and items of one order. Use it when a customer asks where an order is.
      ru: Возвращает статус и состав заказа. Используйте, когда клиент спрашивает, где его заказ.
    url: http://127.0.0.1:1/bridgemcp/lookup-order
    operation: read
    signed: true
    input_schema:
      type: object
      properties:
        order_id: {type: string, description: "Order number, such as A-1042", examples: [A-1042]}
      required: [order_id]
    cases:
      - {name: shipped order, arguments: {order_id: A-1042}, expect: {contains: shipped}}
      - {name: unknown order, arguments: {order_id: B-1}, expect: {ok: false, contains: no order}}
  - name: check_stock
    title: {en: Check stock, ru: Проверить остатки}
    description:
      en: Says how many units of a product a warehouse has.
      ru: Сообщает, сколько единиц товара есть на складе.
    url: http://127.0.0.1:1/bridgemcp/check-stock
    operation: read
    signed: true
    input_schema:
      type: object
      properties:
        sku: {type: string, description: Product code, examples: [LAMP-01]}
        warehouse: {type: string, description: Which warehouse to ask, enum: [north, south]}
      required: [sku]
    cases:
      - {name: lamp, arguments: {sku: LAMP-01}, expect: {contains: in_stock}}
