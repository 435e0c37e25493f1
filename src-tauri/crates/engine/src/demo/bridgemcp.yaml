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
      - name: new order
        arguments: {order_id: "{{new_order}}"}
        expect: {json: {/order: "{{new_order}}", /status: placed, /items: [Desk lamp]}}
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
  - name: place_order
    title: {en: Place an order, ru: Оформить заказ}
    description:
      en: Orders one product and returns the new order's number.
      ru: Заказывает один товар и возвращает номер нового заказа.
    url: http://127.0.0.1:1/bridgemcp/place-order
    operation: write
    signed: true
    input_schema:
      type: object
      properties:
        item: {type: string, description: What to order, examples: [Desk lamp]}
      required: [item]
    cases:
      - name: one lamp
        arguments: {item: Desk lamp}
        expect:
          schema: {type: object, required: [order], properties: {order: {type: string, pattern: "^N-[0-9]+$"}}}
        capture: {new_order: /order}
trials:
  - {prompt: "Where is my order A-1042?", expect: {tool: lookup_order, arguments: {order_id: A-1042}}}
  - prompt: How many of LAMP-01 are left in the north warehouse?
    expect: {tool: check_stock, arguments: {sku: LAMP-01, warehouse: north}}
  - {prompt: "I would like to order a desk lamp, please.", expect: {tool: place_order}}
  - prompt: I ordered a lamp last week, number A-1042. Has it been sent?
    system: You are the support assistant of a shop that sells lamps.
    expect: {tool: lookup_order, arguments: {order_id: A-1042}}
    share: 0.8
  - {prompt: "Thanks, that is all."}
  - {prompt: "Что с моим заказом A-1042?", expect: {tool: lookup_order, arguments: {order_id: A-1042}}}
  - {prompt: "Есть ли на складе товар LAMP-01?", expect: {tool: check_stock, arguments: {sku: LAMP-01}}}
