tooldesk: 1
name: demo-agentblit
platform: agentblit
base_url: http://127.0.0.1:1
tools:
  - name: list_slots
    title: {en: Delivery slots, ru: Время доставки}
    description: {en: Lists the free delivery slots of one day., ru: Показывает свободное время доставки на день.}
    operation: read
    signed: true
    synced: true
    app: {resource_uri: "ui://demo/slots"}
    input_schema:
      type: object
      properties:
        day: {type: string, description: "The day, such as tomorrow"}
      required: [day]
    cases:
      - {name: tomorrow, arguments: {day: tomorrow}, expect: {contains: "13:00"}}
  - name: hold_slot
    title: {en: Hold a slot, ru: Придержать время}
    description: {en: Holds a delivery slot for ten minutes., ru: Придерживает время доставки на десять минут.}
    signed: true
    synced: true
    input_schema:
      type: object
      properties:
        time: {type: string, description: "A slot, such as 13:00"}
      required: [time]
    cases:
      - {name: afternoon, arguments: {time: "13:00"}, expect: {contains: held}}
  - name: book_slot
    title: {en: Book a delivery, ru: Заказать доставку}
    description: {en: Books a slot after asking for a phone number., ru: "Бронирует время, спросив номер телефона."}
    permission: needs_approval
    signed: true
    synced: true
    input_schema:
      type: object
      properties:
        time: {type: string, description: "A slot, such as 13:00"}
      required: [time]
