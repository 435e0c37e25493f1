tooldesk: 1
name: demo-senler
platform: senler
tools:
  - name: find_customer
    title: {en: Find a customer, ru: Найти клиента}
    description: {en: Finds a customer by number, ru: Ищет клиента по номеру}
    url: http://127.0.0.1:1/senler/find-customer
    operation: read
    signed: true
    configurable: true
    instances:
      - {id: main-store, configuration: {account_id: store-1}, private_keys: [access_token]}
    input_schema:
      type: object
      properties:
        customer_id: {type: string, description: "Customer number, such as 123"}
        max_orders: {type: number, description: How many recent orders to add}
        with_notes: {type: boolean, description: Include the support notes}
      required: [customer_id]
    cases:
      - {name: known customer, arguments: {customer_id: "123"}, expect: {contains: gold}}
  - name: issue_refund
    title: {en: Refund a payment, ru: Вернуть платёж}
    description:
      en: Refunds an order. The demo's handler fails twice and then succeeds.
      ru: Возвращает деньги за заказ. Демо-обработчик дважды даёт сбой, затем срабатывает.
    url: http://127.0.0.1:1/senler/issue-refund
    operation: write
    signed: true
    execution: {mode: wait_result, timeout_s: 30, retry: 5m}
    input_schema:
      type: object
      properties:
        order_id: {type: string, description: "Order number, such as A-1042"}
      required: [order_id]
    cases:
      - {name: busy at first, arguments: {order_id: A-1042}, expect: {ok: false, status: 503}}
  - name: send_coupon
    title: {en: Send a coupon, ru: Отправить купон}
    description: {en: Sends a customer a coupon in the background, ru: Отправляет клиенту купон в фоне}
    url: http://127.0.0.1:1/senler/send-coupon
    operation: trigger
    signed: true
    execution: {mode: background, timeout_s: 10, retry: 3h}
    input_schema:
      type: object
      properties:
        customer_id: {type: string, description: "Customer number, such as 123"}
      required: [customer_id]
    cases:
      - {name: accepted, arguments: {customer_id: "123"}, expect: {status: 200}}
